// Package render draws a world with Vulkan, to an image or to a window.
//
// [New] opens a GPU, and a [view.Frame] says what to draw. [Renderer.Image]
// returns the pixels, and [Renderer.Show] fills the window with them. A program
// with an interface of its own draws each picture in a [Viewport] instead, and
// gives that texture and its other 2D triangles to [Renderer.Present].
//
// A Renderer and its viewports belong to one goroutine.
package render
