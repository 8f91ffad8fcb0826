import fc from "fast-check";
import { Heap } from "../../../src/outline/store/heap.js";

test("blocks keep their data through any order of storing and freeing, and all the space comes back", () => {
  const steps = fc.array(fc.record({ length: fc.nat(3000), free: fc.option(fc.nat(), { freq: 2 }) }), {
    maxLength: 40,
  });
  fc.assert(
    fc.property(steps, (run) => {
      const heap = new Heap(null);
      const live = [];
      run.forEach(({ length, free }, mark) => {
        if (free === null) live.push({ mark, block: heap.store(new Float32Array(4 * length).fill(mark)) });
        else if (live.length > 0) heap.free(live.splice(free % live.length, 1)[0].block);
        if (length % 2) heap.collect();
      });
      for (const { mark, block } of live) {
        const texels = heap.texture.data.subarray(4 * block.address, 4 * (block.address + block.length));
        expect(texels.length === 4 * block.length && texels.every((value) => value === mark)).toBe(true);
      }
      for (const { block } of live) heap.free(block);
      heap.collect();
      expect([heap.bytes, heap.store(new Float32Array(4 * 200_000)).address]).toEqual([0, 0]);
    }),
    { seed: 2, numRuns: 60 },
  );
});
