// Writes the files of this folder: one small model, plain and as the reference encoders compress it.
// Run it with Node where @gltf-transform/cli and gltfpack are installed: node generate.mjs FOLDER
import { execFileSync } from 'node:child_process';
import { Document, NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';

const folder = process.argv[2];
const io = new NodeIO().registerExtensions(ALL_EXTENSIONS).registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule() });

// A torus has a handle and seams in its texture. The hole gives one a boundary too.
function torus(doc, rings, sides, hole, lift) {
  const columns = { POSITION: [], NORMAL: [], TEXCOORD_0: [], COLOR_0: [] }, indices = [];
  for (let r = 0; r <= rings; r++) {
    for (let s = 0; s <= sides; s++) {
      const u = 2 * Math.PI * (r % rings) / rings, v = 2 * Math.PI * (s % sides) / sides, reach = 1 + 0.4 * Math.cos(v);
      columns.POSITION.push(reach * Math.cos(u), 0.4 * Math.sin(v) + lift, reach * Math.sin(u));
      columns.NORMAL.push(Math.cos(v) * Math.cos(u), Math.sin(v), Math.cos(v) * Math.sin(u));
      columns.TEXCOORD_0.push(r / rings, s / sides);
      columns.COLOR_0.push((1 + Math.cos(u)) / 2, (1 + Math.sin(v)) / 2, 0.25);
      const at = r * (sides + 1) + s, beside = at + sides + 1;
      if (r < rings && s < sides && !(hole && r == 3 && s == 2)) indices.push(at, at + 1, beside, beside, at + 1, beside + 1);
    }
  }
  const primitive = doc.createPrimitive().setIndices(accessor(doc, 'SCALAR', new Uint16Array(indices)));
  for (const [name, values] of Object.entries(columns)) {
    primitive.setAttribute(name, accessor(doc, name == 'TEXCOORD_0' ? 'VEC2' : 'VEC3', new Float32Array(values)));
  }
  return primitive;
}

const accessor = (doc, type, array) => doc.createAccessor().setType(type).setArray(array).setBuffer(doc.getRoot().listBuffers()[0]);

function model() {
  const doc = new Document();
  doc.createBuffer();
  // Draco chooses valence coding from 1,000 triangles on.
  const mesh = doc.createMesh().addPrimitive(torus(doc, 32, 16, true, 0)).addPrimitive(torus(doc, 7, 5, false, 1));
  const node = doc.createNode('Rings').setMesh(mesh);
  doc.createScene().addChild(node);
  const sampler = doc.createAnimationSampler().setInput(accessor(doc, 'SCALAR', new Float32Array([0, 1])))
    .setOutput(accessor(doc, 'VEC4', new Float32Array([0, 0, 0, 1, 0, 0.8, 0, 0.6])));
  doc.createAnimation('Turn').addSampler(sampler).addChannel(doc.createAnimationChannel().setTargetNode(node).setTargetPath('rotation').setSampler(sampler));
  return doc;
}

await io.write(`${folder}/plain.glb`, model());
for (const [name, method, speed] of [['sequential', 0, 5], ['fast', 1, 10], ['default', 1, 5], ['normals', 1, 3], ['best', 1, 0]]) {
  const doc = model();
  doc.createExtension(KHRDracoMeshCompression).setRequired(true).setEncoderOptions({ method, encodeSpeed: speed, decodeSpeed: speed });
  await io.write(`${folder}/draco-${name}.glb`, doc);
}
for (const [name, flags] of [['ext', '-cc -ce ext'], ['khr', '-cz -ce khr'], ['floats', '-cz -ce khr -vpf -vtf -vn 12 -vc 12']]) {
  execFileSync('npx', ['gltfpack', '-i', `${folder}/plain.glb`, '-o', `${folder}/meshopt-${name}.glb`, '-kv', '-vtf', ...flags.split(' ')]);
}
