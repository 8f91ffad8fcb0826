export function registerOutlines(): void {}
