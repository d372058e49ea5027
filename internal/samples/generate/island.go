package main

import (
	"math"

	"github.com/diorama-editor/diorama/internal/scene/terrain"
)

// The island is a level green for the village, with hills behind it and a shore all round.
const (
	islandTiles   = "terrain/island/"
	islandSize    = 64
	islandSpacing = 0.5
	seaLevel      = -0.9
	seaBed        = -4

	cottageX, cottageY, cottageZ = 17, 1, -15.5
)

func addIsland(ground entity) {
	ground.child("Island").with("terrain", "tiles", islandTiles+"tiles"+terrain.HeaderSuffix,
		"layers", `[{name: Grass, color: "#74a044"}, {name: Dirt, color: "#9a7a50"}, {name: Rock, color: "#8f8e8c"}, {name: Sand, color: "#e0cd98"}]`,
		"plants", `[{source: models/pine.glb, spacing: 2.6, min_height: 0.1, min_scale: 0.75, max_scale: 1.3},
			{source: models/flowers.glb, spacing: 2.8, min_height: -0.1, lean: 1}]`)
}

// ramp rises smoothly from 0 to 1 as x goes from one end to the other.
func ramp(from, to, x float64) float64 {
	t := min(max((x-from)/(to-from), 0), 1)
	return t * t * (3 - 2*t)
}

// beyondGreen is the distance from the level ground on which the village stands.
func beyondGreen(x, z float64) float64 {
	return math.Hypot(max(math.Abs(x)-12.5, 0), max(math.Abs(z)-11, 0))
}

func islandHeight(x, z float64) float64 {
	away := beyondGreen(x, z)
	coast := away + 1.1*math.Sin(0.33*x+1) + 0.9*math.Sin(0.41*z+0.2*x)
	height := seaBed * ramp(1.5, 13, coast) * ramp(0.5, 2, away)
	for _, hill := range []struct{ x, z, radius, height float64 }{{-13, -19, 12.5, 9}, {2, -20, 11.5, 7}, {-20, -5, 11, 5.5}, {18, -16, 13, 4.4}} {
		share := ramp(hill.radius, 0, math.Hypot(x-hill.x, z-hill.z))
		height += share * (hill.height + 0.5*math.Sin(0.9*x)*math.Sin(0.8*z+1)) * ramp(0.5, 5, away)
	}
	yard := ramp(7, 3.8, math.Hypot(x-cottageX, z-cottageZ)) * ramp(0.5, 2, away)
	return height + yard*(cottageY-height)
}

func islandSamples(x, z float64) map[terrain.Sheet]uint32 {
	height := islandHeight(x, z)
	slope := math.Hypot(islandHeight(x+0.25, z)-islandHeight(x-0.25, z), islandHeight(x, z+0.25)-islandHeight(x, z-0.25)) / 0.5
	sand := ramp(-0.25+0.7*slope*slope, -0.55, height)
	rock := (1 - sand) * ramp(0.8, 1.1, slope)
	dirt := (1 - sand - rock) * max(ramp(5, 3.8, math.Hypot(x, z-4.5)), ramp(7.5, 5.5, math.Hypot(x+5, 1.5*(z+6))))
	pines := ramp(1, 3, beyondGreen(x, z)) * ramp(4, -3, z) * ramp(4.5, 5.5, math.Hypot(x-cottageX, z-cottageZ)) * 0.7
	flowers := ramp(5.5, 6.5, math.Hypot(x, z-4.5)) * ramp(-1, 2, z) * 0.6
	bytesOf := func(shares ...float64) (sample uint32) {
		for i, share := range shares {
			sample |= uint32(255*share) << (8 * i)
		}
		return sample
	}
	return map[terrain.Sheet]uint32{
		terrain.Heights: uint32(int32(math.Round(height*100)) * 100),
		terrain.Paint:   bytesOf(dirt, rock, sand),
		terrain.Plants:  bytesOf(pines, flowers),
	}
}

func writeIsland(out files) error {
	const half, tileBits = int(islandSize / islandSpacing / 2), 6
	tiles := terrain.Edit{}
	for z := -half; z <= half; z++ {
		for x := -half; x <= half; x++ {
			for sheet, sample := range islandSamples(float64(x)*islandSpacing, float64(z)*islandSpacing) {
				key := terrain.Key{Sheet: sheet, X: x >> tileBits, Z: z >> tileBits}
				if tiles[key] == nil {
					tiles[key] = new(terrain.Tile)
				}
				tiles[key][(z-key.Z<<tileBits)<<tileBits+x-key.X<<tileBits] = sample
			}
		}
	}
	out[islandTiles+"tiles"+terrain.HeaderSuffix] = []byte(terrain.Header)
	for key, tile := range tiles {
		file, err := terrain.Encode(tile.Content(nil))
		if err != nil {
			return err
		}
		if file != nil {
			out[islandTiles+key.Name()] = file
		}
	}
	return nil
}
