package bvh

import "golang.org/x/sys/cpu"

func enter(n *wideNode, r *Ray, limit float32, entry *[width]float32) uint32 {
	if cpu.X86.HasAVX {
		return enterAVX(n, r, limit, slack, entry)
	}
	return enterEach(n, r, limit, entry)
}

// enterAVX gives exactly what enterEach does.
//
//go:noescape
func enterAVX(n *wideNode, r *Ray, limit, slack float32, entry *[width]float32) uint32
