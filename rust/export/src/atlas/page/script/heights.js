// The height of the ground. heights.rs says how it is packed.

/** Fills a band of rows from coarse to fine, with a guess at each value plus the next correction. */
function refine(band, columns, correction) {
  const rows = band.length / columns;
  const finish = (at, stride, reach) => {
    const pair = (away) => band[at - away * stride] + band[at + away * stride];
    if (reach < 1) band[at] = band[at - stride];
    else if (reach < 3) band[at] = pair(1) >> 1;
    else band[at] = (9 * pair(1) - pair(3) + 8) >> 4;
    band[at] += correction();
  };
  band[0] = correction();
  for (let gap = 2 ** Math.ceil(Math.log2(Math.max(columns, rows))); gap >= 1; gap /= 2) {
    for (let y = 0; y < rows; y += 2 * gap) {
      for (let x = gap; x < columns; x += 2 * gap) finish(y * columns + x, gap, Math.min(x, columns - 1 - x) / gap);
    }
    for (let y = gap; y < rows; y += 2 * gap) {
      for (let x = 0; x < columns; x += gap) finish(y * columns + x, gap * columns, Math.min(y, rows - 1 - y) / gap);
    }
  }
}

/** Gives a function from a point of the map to its height in metres, and words for how exact that is. */
async function unpackHeights() {
  const { columns, rows, bandRows, stepM, unitsPerStep, everyVertex } = JSON.parse(byId("heights").dataset.grid);
  const packed = Uint8Array.from(atob(byId("heights").textContent), (letter) => letter.charCodeAt(0));
  const unpacking = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(unpacking).arrayBuffer());

  let next = 0;
  const readSigned = () => {
    let zigzag = 0;
    for (let shift = 0, more = true; more; shift += 7) {
      zigzag |= (bytes[next] & 127) << shift;
      more = bytes[next++] > 127;
    }
    return (zigzag >>> 1) ^ -(zigzag & 1);
  };
  const units = new Int32Array(columns * rows);
  for (let top = 0; top < rows; top += bandRows) {
    refine(units.subarray(top * columns, (top + bandRows) * columns), columns, () => unitsPerStep * readSigned());
  }

  // On Unreal's triangles: a cell folds along its north-west to south-east diagonal.
  const at = ([xM, yM]) => {
    const [x, y] = [(xM / widthM) * (columns - 1), (yM / heightM) * (rows - 1)];
    const [column, row] = [within(Math.floor(x), 0, columns - 2), within(Math.floor(y), 0, rows - 2)];
    const [east, south, corner] = [x - column, y - row, row * columns + column];
    const [more, less] = [Math.max(east, south), Math.min(east, south)];
    const between = units[corner + (east > south ? 1 : columns)];
    return (stepM / unitsPerStep) * ((1 - more) * units[corner] + (more - less) * between + less * units[corner + columns + 1]);
  };
  const exactness = everyVertex ? `± ${figure(stepM / 2)} m` : `sampled every ${figure(widthM / (columns - 1))} m`;
  return { at, exactness, decimals: decimalsOf(stepM) };
}
