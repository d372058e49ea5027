package lod

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestChunksAtAnyMixOfLevelsLeaveNoCrack(t *testing.T) {
	s := sheet(140, func(u, v float64) mgl32.Vec3 { return v3(u, v, 0.05*math.Sin(19*u)*math.Cos(13*v)) })
	chain, all := build(t, s)
	var chunked []Level
	for i, level := range chain.Levels {
		if level.Starts != nil {
			if chunked = append(chunked, level); len(chunked) != i+1 {
				t.Fatalf("level %d has chunks, and a finer one has none", i)
			}
		}
	}
	if last := chain.Levels[len(chain.Levels)-1]; len(chain.Chunks) < 5 || len(chunked) < 3 || len(chunked[0].Indices) != len(s.Indices) || len(last.Indices) > 3*12 {
		t.Fatalf("%d chunks in %d levels, and %d triangles at the end", len(chain.Chunks), len(chunked), len(last.Indices)/3)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 5 {
		// An edge inside the sheet is run along once in each direction.
		open := map[[2]mgl32.Vec3]int{}
		for i, chunk := range chain.Chunks {
			level := chunked[random.IntN(len(chunked))]
			indices := level.Indices[level.Starts[i]:level.Starts[i+1]]
			for c, v := range indices {
				from, to := all.Positions[v], all.Positions[indices[after(int32(c))]]
				open[[2]mgl32.Vec3{from, to}]++
				open[[2]mgl32.Vec3{to, from}]--
				for axis, x := range from {
					if x < chunk.Min[axis] || x > chunk.Max[axis] {
						t.Fatalf("%v lies outside its chunk %v", from, chunk)
					}
				}
			}
		}
		for edge, count := range open {
			if p := edge[0]; count != 0 && min(p[0], p[1], 1-p[0], 1-p[1]) > 0.01 {
				t.Fatalf("a crack runs along %v", edge)
			}
		}
	}
}
