// Package assets loads models, images and materials and keeps them up to date.
//
// A [Library] reads files through an [io/fs.FS], imports them in the background and
// serves the results under stable handles. Everything here is CPU data in metres with
// Y up. Loaded values are shared and must not be changed: a reload makes new values, so
// a pointer identifies one version and is a good key for anything derived from it.
//
// glTF, GLB, PNG, JPEG, WebP, TGA, BMP, Radiance HDR and *.material.yaml are built in
// and need no cgo. [Options.Importers] adds other model formats.
package assets
