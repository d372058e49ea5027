//go:build !amd64

package bvh

func enter(n *wideNode, r *Ray, limit float32, entry *[width]float32) uint32 {
	return enterEach(n, r, limit, entry)
}
