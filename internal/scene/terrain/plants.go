package terrain

import (
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/scene/copies"
)

const (
	// bedBits gives the side of a bed: the square of samples whose plants are placed together.
	bedBits = 5
	// maxPerCell bounds the copies along one side of a cell, and so the work of one bed.
	maxPerCell = 8
)

// plantSample says where in which sheet a plant's densities are.
func plantSample(index int) (sheet Sheet, shift int) { return Plants + Sheet(index/4), 8 * (index % 4) }

func (f *Field) checkPlant(index int, p *Plant) error {
	if least := f.spacing / maxPerCell; p.Spacing < least {
		return fmt.Errorf("plant %d: a spacing of %v m is too fine for heights %.3g m apart; the least is %.3g m", index+1, p.Spacing, f.spacing, least)
	}
	return nil
}

// plantBed returns the pieces of one plant in one bed. Each square of the plant's
// spacing has one place for a copy, with random numbers of its own, so painting
// adds and removes copies but never moves the others.
func (f *Field) plantBed(index int, p *Plant, parts []engine.Piece, bedX, bedZ int) (pieces []engine.Piece) {
	sheet, shift := plantSample(index)
	if len(parts) == 0 || f.tiles[Key{sheet, bedX >> (tileBits - bedBits), bedZ >> (tileBits - bedBits)}] == nil {
		return nil
	}
	densities, heights, side := f.sampler(sheet), f.sampler(Heights), f.spacing*(1<<bedBits)
	square := func(bed int) int { return int(math.Floor(float64(bed) * side / p.Spacing)) }
	var source rand.PCG
	random := func() float64 { return float64(source.Uint64()>>11) / (1 << 53) }
	for i, j := range (span{square(bedX), square(bedZ), square(bedX + 1), square(bedZ + 1)}).all() {
		source.Seed(uint64(i)*0x9e3779b97f4a7c15+uint64(index), uint64(j)*0xbf58476d1ce4e5b9)
		x, z := (float64(i)+0.1+0.8*random())*p.Spacing, (float64(j)+0.1+0.8*random())*p.Spacing
		sampleX, sampleZ := int(math.Floor(x/f.spacing)), int(math.Floor(z/f.spacing))
		if sampleX>>bedBits != bedX || sampleZ>>bedBits != bedZ || max(math.Abs(x), math.Abs(z)) > f.Reach() ||
			random()*255 >= float64(uint8(densities.at(sampleX, sampleZ)>>shift)) {
			continue
		}
		height, normal := heights.ground(x, z)
		if slope := mgl64.RadToDeg(math.Acos(normal[1])); slope < p.MinSlope || slope > p.MaxSlope || height < p.MinHeight || height > p.MaxHeight {
			continue
		}
		up, scale := mgl64.Vec3{0, 1, 0}, p.MinScale+(p.MaxScale-p.MinScale)*random()
		turn := geom.RotationBetween(up, geom.Unit(geom.Lerp(up, normal, p.Lean))).Mul(mgl64.QuatRotate(2*math.Pi*random(), up))
		matrix := geom.TRS(mgl64.Vec3{x, height, z}, turn, mgl64.Vec3{scale, scale, scale})
		pieces = copies.Place(pieces, parts, &matrix)
	}
	return pieces
}
