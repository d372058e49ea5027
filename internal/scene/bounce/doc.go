// Package bounce works out a world's indirect light on the CPU, for a renderer to look up.
//
// Light is held in probes on nested lattices, which are finest near the viewer and near
// shaped geometry. A [Brick] is four cells of one lattice a side. Each cell is eight voxels
// a side, and each voxel has a mask of the cell's corners that it is connected to through
// free space, which is what keeps light on its own side of a wall.
//
// A probe traces its rays once, and keeps them as links to patches of surface. Light then
// moves along the links, with no more tracing, until it stops changing.
//
// Inside the package, lengths are in voxels of the finest lattice, and light is measured by
// what a white surface shows under it. docs/indirect-light.md describes the method.
package bounce
