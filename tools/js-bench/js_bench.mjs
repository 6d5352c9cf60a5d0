// Usage: npm install && node js_bench.mjs <iconOrientation.js> [--contacts N] [--passes N] [--build release|debug]
//
// Times src/data/iconOrientation.js of the gods-eye-view project against real Cesium, and prints one JSON line per
// function and scene. Times are process CPU time per call, after warm-up. Pipe `cargo bench --bench billboards`
// into it with --compare to end with the ratio of the two.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';

const { values: args, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    contacts: { type: 'string', default: '100000' },
    passes: { type: 'string', default: '9' },
    build: { type: 'string', default: 'release' },
    compare: { type: 'boolean', default: false },
  },
});
const count = Number(args.contacts);
const passes = Number(args.passes);
const positive = (n) => Number.isInteger(n) && n > 0;
if (positionals.length !== 1 || !positive(count) || !positive(passes) || !['release', 'debug'].includes(args.build)) {
  console.error('usage: node js_bench.mjs <iconOrientation.js> [--contacts N] [--passes N] [--build release|debug] [--compare]');
  process.exit(2);
}

// Read to the end first, so that the two benchmarks do not run at once.
const ours = args.compare ? fs.readFileSync(0, 'utf8').split('\n').filter((line) => line.startsWith('{')).map((line) => JSON.parse(line)) : [];
const streetNs = {};

// The baseline imports the bare name "cesium". A scratch folder binds that name to the chosen
// build, so the baseline's text needs no edit. The release build omits Cesium's argument checks.
async function load(baselinePath) {
  const text = fs.readFileSync(baselinePath, 'utf8');
  const root = path.dirname(createRequire(import.meta.url).resolve('cesium/package.json'));
  const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'js-bench-'));
  try {
    const pkg = path.join(dir, 'node_modules', 'cesium');
    const entry = path.join(pkg, 'index.mjs');
    fs.mkdirSync(pkg, { recursive: true });
    fs.writeFileSync(path.join(pkg, 'package.json'), '{"name":"cesium","exports":"./index.mjs"}');
    if (args.build === 'release') {
      fs.copyFileSync(path.join(root, 'Build', 'Cesium', 'index.js'), entry);
    } else {
      const source = pathToFileURL(path.join(root, 'Source', 'Cesium.js')).href;
      fs.writeFileSync(entry, `export * from ${JSON.stringify(source)};`);
    }
    const baselineFile = path.join(dir, 'baseline.mjs');
    // A copy may have its path as a title line.
    fs.writeFileSync(baselineFile, text.replace(/^\S+\.js\r?\n/, ''));
    return [await import(pathToFileURL(entry).href), await import(pathToFileURL(baselineFile).href)];
  } finally {
    fs.rmSync(dir, { recursive: true, force: true });
  }
}
const [Cesium, baseline] = await load(positionals[0]);

// A 32-bit linear congruential generator, easy to repeat in another language.
let state = 1;
function uniform(lo, hi) {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return lo + (hi - lo) * (state / 2 ** 32);
}

// Cameras look north. "street" stays in the exact branch; "regional" is too far away for the
// 30 m probe, so the perspective function also pays for the camera-basis answer.
const SCENES = {
  street: { height: 600, lon: [-74.004, -73.996], lat: [40.703, 40.711], top: 0 },
  regional: { height: 200000, lon: [-76, -72], lat: [41.5, 45], top: 12000 },
};

function makeScene(height) {
  const scene = {
    canvas: { clientWidth: 1280, clientHeight: 800 },
    drawingBufferWidth: 1280,
    drawingBufferHeight: 800,
    mapProjection: new Cesium.GeographicProjection(),
    frameState: { mode: Cesium.SceneMode.SCENE3D },
  };
  scene.camera = new Cesium.Camera(scene);
  scene.camera.setView({
    destination: Cesium.Cartesian3.fromDegrees(-74, 40.7, height),
    orientation: { heading: 0, pitch: -Math.PI / 4, roll: 0 },
  });
  return scene;
}

const cpuMicros = () => {
  const { user, system } = process.cpuUsage();
  return user + system;
};

function measure(scene, fn, calls, pass) {
  let checksum = 0;
  for (let i = 0; i < 3; i++) checksum = pass();
  const samples = [];
  for (let i = 0; i < passes; i++) {
    // CPU clocks can be coarse: repeat quick passes until a sample is at least 40 ms long.
    const start = cpuMicros();
    let repeats = 0;
    do {
      checksum = pass();
      repeats++;
    } while (cpuMicros() - start < 40000);
    samples.push(((cpuMicros() - start) * 1000) / (repeats * calls));
  }
  samples.sort((a, b) => a - b);
  if (scene === 'street') streetNs[fn] = samples[samples.length >> 1];
  console.log(JSON.stringify({
    fn, scene, calls,
    ns_per_call: +samples[samples.length >> 1].toFixed(1),
    ns_per_call_min: +samples[0].toFixed(1),
    checksum, build: args.build, cesium: Cesium.VERSION, node: process.version,
  }));
}

for (const [name, spec] of Object.entries(SCENES)) {
  state = 1;
  const scene = makeScene(spec.height);
  const eye = Cesium.Cartesian3.clone(scene.camera.positionWC);
  const positions = [];
  const courses = new Float64Array(count);
  const previous = new Float64Array(count);
  const next = new Float64Array(count);
  for (let i = 0; i < count; i++) {
    positions.push(Cesium.Cartesian3.fromDegrees(uniform(...spec.lon), uniform(...spec.lat), uniform(0, spec.top)));
    courses[i] = uniform(0, 360);
    previous[i] = uniform(-Math.PI, Math.PI);
    next[i] = previous[i] + uniform(-0.02, 0.02);
  }

  // Each loop is written out so that its call site sees one callee and can be inlined.
  measure(name, 'screenProjectedRotation', count, () => {
    let sum = 0;
    for (let i = 0; i < count; i++) sum += baseline.screenProjectedRotation(scene, positions[i], courses[i], previous[i]);
    return sum;
  });
  measure(name, 'perspectiveProjectedRotation', count, () => {
    let sum = 0;
    for (let i = 0; i < count; i++) sum += baseline.perspectiveProjectedRotation(scene, positions[i], courses[i], previous[i]);
    return sum;
  });
  measure(name, 'stabilizeScreenRotation', count, () => {
    let sum = 0;
    for (let i = 0; i < count; i++) sum += baseline.stabilizeScreenRotation(previous[i], next[i]);
    return sum;
  });
  measure(name, 'skyBackdropFactor', count, () => {
    let sum = 0;
    for (let i = 0; i < count; i++) sum += baseline.skyBackdropFactor(eye, positions[i]);
    return sum;
  });
  measure(name, 'isPointVisible', count, () => {
    const occluder = baseline.horizonOccluder(scene.camera);
    let sum = 0;
    for (let i = 0; i < count; i++) if (occluder.isPointVisible(positions[i])) sum++;
    return sum;
  });
  // Called once a frame rather than once a contact, so fewer calls are enough.
  const frames = Math.ceil(count / 20);
  measure(name, 'cameraPoseSignature', frames, () => {
    let sum = 0;
    for (let i = 0; i < frames; i++) sum += baseline.cameraPoseSignature(scene.camera).length;
    return sum;
  });
}

const perContact = ['perspectiveProjectedRotation', 'stabilizeScreenRotation', 'skyBackdropFactor', 'isPointVisible'];
const baselineNs = perContact.reduce((sum, fn) => sum + streetNs[fn], 0);
for (const line of ours.filter(({ task }) => task.startsWith('frame'))) {
  const timesFaster = +(baselineNs / line.ns_per_contact).toFixed(1);
  console.log(JSON.stringify({ ...line, baseline_ns: +baselineNs.toFixed(1), times_faster: timesFaster }));
}
