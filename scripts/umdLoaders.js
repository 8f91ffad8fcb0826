// Stands for the loaders' extension registry in the UMD script. It looks only when called, so a page can do without them.
function registry() {
  const gltf = globalThis.BABYLON?.GLTF2;
  if (!gltf?.registerGLTFExtension)
    throw new Error("babylon-toon: Load babylonjs-loaders before calling registerMToon().");
  return gltf;
}

export const registerGLTFExtension = (...parameters) => registry().registerGLTFExtension(...parameters);
export const unregisterGLTFExtension = (name) => registry().unregisterGLTFExtension(name);
