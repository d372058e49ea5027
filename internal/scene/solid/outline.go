package solid

import "github.com/go-gl/mathgl/mgl64"

// Triangulate fills a counter-clockwise outline that does not cross itself.
func Triangulate(outline []mgl64.Vec2) [][3]int {
	edges := make([]edge, len(outline))
	for i := range edges {
		edges[i] = edge{i, (i + 1) % len(outline)}
	}
	return triangulate(edges, outline)
}
