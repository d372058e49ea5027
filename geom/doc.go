// Package geom adds to mathgl what a scene needs: affine transforms and their
// decomposition, Euler angles, interpolation, rays, boxes and frusta.
//
// Space is right-handed with Y up. Euler angles are degrees [x, y, z] with the
// matrix Ry·Rx·Rz. No function returns NaN for finite input: degenerate cases
// either report failure or fall back to a documented value.
package geom
