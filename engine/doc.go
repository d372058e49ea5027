// Package engine holds a scene in memory and runs it.
//
// A [World] is an ECS world with names, stable ids, a hierarchy and the
// built-in components. Each authored component has a [Schema], made from a
// tagged Go struct by [Register] or from data by [Registry.Declare]. That one
// description drives the scene file, the inspector, undo and merging.
//
// Authored components are saved. Derived ones, such as world matrices and
// poses, are computed from them and never reach a file.
package engine
