// Package influence keeps the four largest joint weights of a vertex, and skins it by them.
package influence

import "math"

// Add puts a joint's weight among a vertex's, which stay sorted with the largest first.
// It ignores a weight that is not a positive number, and reports whether one had to go.
func Add(joints *[4]uint16, weights *[4]float32, joint uint16, weight float32) (dropped bool) {
	if weight <= 0 || weight > math.MaxFloat32/16 || weight != weight {
		return false
	}
	at := len(weights) - 1
	for k := range weights {
		if joints[k] == joint && weights[k] > 0 {
			at, weight, weights[k] = k, weight+weights[k], 0
		}
	}
	if dropped = weights[at] > 0; weight <= weights[at] {
		return dropped
	}
	for ; at > 0 && weights[at-1] < weight; at-- {
		joints[at], weights[at] = joints[at-1], weights[at-1]
	}
	joints[at], weights[at] = joint, weight
	return dropped
}
