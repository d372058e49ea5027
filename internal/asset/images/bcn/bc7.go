package bcn

import "math/bits"

// bc7Mode holds the number of subsets and then the size of each field in bits.
type bc7Mode struct {
	subsets, partition, rotation, swap int
	color, alpha                       int
	ownLowBit, sharedLowBit            int // for each endpoint, or for each pair
	weight, secondWeight               int
}

var bc7Modes = [8]bc7Mode{
	{subsets: 3, partition: 4, color: 4, ownLowBit: 1, weight: 3},
	{subsets: 2, partition: 6, color: 6, sharedLowBit: 1, weight: 3},
	{subsets: 3, partition: 6, color: 5, weight: 2},
	{subsets: 2, partition: 6, color: 7, ownLowBit: 1, weight: 2},
	{subsets: 1, rotation: 2, swap: 1, color: 5, alpha: 6, weight: 2, secondWeight: 3},
	{subsets: 1, rotation: 2, color: 7, alpha: 8, weight: 2, secondWeight: 2},
	{subsets: 1, color: 7, alpha: 7, ownLowBit: 1, weight: 4},
	{subsets: 2, partition: 6, color: 5, alpha: 5, ownLowBit: 1, weight: 2},
}

// BC7 decodes 16 bytes of colour and alpha.
func BC7(block []byte, out *Texels) {
	number := bits.TrailingZeros8(block[0])
	if number == len(bc7Modes) {
		*out = Texels{}
		return
	}
	mode, b := &bc7Modes[number], NewBits(block)
	b.Read(number + 1)
	p := partition{mode.subsets, b.Read(mode.partition)}
	rotation, swap := b.Read(mode.rotation), b.Read(mode.swap)

	var storage [6][4]int
	ends, sizes := storage[:2*mode.subsets], [4]int{mode.color, mode.color, mode.color, mode.alpha}
	for c, size := range sizes {
		for e := range ends {
			ends[e][c] = b.Read(size)
		}
	}
	low, extra := 0, mode.ownLowBit+mode.sharedLowBit
	for e := range ends {
		if mode.ownLowBit == 1 || e%2 == 0 {
			low = b.Read(extra)
		}
		for c, size := range sizes {
			if size == 0 {
				ends[e][c] = 255
			} else {
				ends[e][c] = int(widen(ends[e][c]<<extra|low, size+extra))
			}
		}
	}
	colorWeights := p.weights(&b, mode.weight)
	alphaWeights := colorWeights
	if mode.secondWeight > 0 {
		if alphaWeights = p.weights(&b, mode.secondWeight); swap == 1 {
			colorWeights, alphaWeights = alphaWeights, colorWeights
		}
	}
	for i := range out {
		pair, texel := ends[2*p.subset(i):], &out[i]
		for c := range 3 {
			texel[c] = uint8(blend(pair[0][c], pair[1][c], colorWeights[i]))
		}
		if texel[3] = uint8(blend(pair[0][3], pair[1][3], alphaWeights[i])); rotation > 0 {
			texel[3], texel[rotation-1] = texel[rotation-1], texel[3]
		}
	}
}
