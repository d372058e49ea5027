package bounce

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/asset/pack"
)

const (
	// fieldVersion changes with the meaning of a stored field. One of another version is worked out again.
	fieldVersion = 1

	// A brick's light is a word for each face of each probe, and then a byte for each probe's capture.
	faceWords  = 6 * brickProbes
	lightWords = faceWords + (brickProbes+3)/4
)

// Field is a world's indirect light. It never changes, and
// shares with the field before it the bricks and captures that are the same.
type Field struct {
	Version int32
	// Scene is the hash of the world that it has settled for, and zero before that.
	Scene uint64
	// Complete is set when a viewer elsewhere would get no more detail.
	Complete bool

	// Positions are in voxels of this many metres, from Origin.
	Voxel  float64
	Origin mgl64.Vec3
	Centre [3]int32
	Top    int32 // the coarsest level

	Bricks   []*Brick
	Captures []*Capture // all of one Side
}

// Brick is one part of a field.
type Brick struct {
	Level        int32
	At           [3]int32
	Light, Masks []uint32
}

// QuadWords is the length of a brick's light as a shader reads it: for each face, layer of probes
// and square in that layer, the words of the square's four corners.
const QuadWords = 6 * brickSide * brickCells * brickCells * 4

// RecordWords is the length of the rest.
func (b *Brick) RecordWords() int { return len(b.Masks) + lightWords - faceWords }

// AppendQuads appends the brick's light.
func (b *Brick) AppendQuads(words []uint32) []uint32 {
	for face := range 6 {
		for square := range int32(brickSide * brickCells * brickCells) {
			for c := range 4 {
				words = append(words, b.Light[6*probeIndex(point{square & 3, square >> 2 & 3, square >> 4}.add(corner(c)))+face])
			}
		}
	}
	return words
}

// AppendRecord appends the captures' numbers and then the masks. The word of each cell also
// says, in its upper half, which among the bricks' quads are this one's.
func (b *Brick) AppendRecord(words []uint32, quads int) []uint32 {
	words = append(words, b.Light[faceWords:]...)
	for _, block := range b.Masks[:cellCount] {
		words = append(words, block|uint32(quads)<<16)
	}
	return append(words, b.Masks[cellCount:]...)
}

// Capture is the surroundings of a point.
type Capture struct {
	Position [3]float32
	Box      [2][3]float32 // the least and the greatest corner of its room
	// Pixels are RGBA half floats, Side high and [TileMargin] wider.
	Side   int32
	Pixels []uint16
}

func pointOf(p [3]int32) point { return point{p[0], p[1], p[2]} }

func (b *Brick) key() brickKey { return brickKey{int(b.Level), pointOf(b.At)} }

// Table returns the words by which a shader finds the brick at a point. place says where it keeps
// each one, as a positive number below 2²⁸. The memory of an earlier table, which may be nil, is used again.
func (f *Field) Table(earlier []uint32, place func(*Brick) int) []uint32 {
	t := table{entries: earlier}
	t.fill(pointOf(f.Centre), int(f.Top), len(f.Bricks), func(i int) (brickKey, uint32) { return f.Bricks[i].key(), uint32(place(f.Bricks[i])) })
	return t.entries
}

// encodeFace packs eight bits of each channel, five of their exponent, and three of the sky's share.
func encodeFace(light vec, skyShare float32) uint32 {
	light = light.within(maxLight)
	exponent := max(int(math.Float32bits(light.largest()*1.002)>>23)-126+16, 0)
	m := light.scale(math.Float32frombits(uint32(127+24-exponent) << 23)).add(splat(0.5)).within(255)
	return uint32(m.x) | uint32(m.y)<<8 | uint32(m.z)<<16 | uint32(exponent)<<24 | uint32(within(skyShare, 1)*7+0.4)<<29
}

// publish returns the light so far.
func (s *solver) publish(scene uint64) *Field {
	s.show()
	f := &Field{
		Version: fieldVersion, Scene: scene, Complete: s.complete, Voxel: s.voxel, Origin: s.origin,
		Centre: [3]int32{s.focus.x, s.focus.y, s.focus.z}, Top: int32(s.top),
	}
	var numbers [MaxCaptures + 1]uint32
	for i, c := range s.captures {
		if c.published != nil && (len(f.Captures) == 0 || c.published.Side == f.Captures[0].Side) {
			f.Captures = append(f.Captures, c.published)
			numbers[i+1] = uint32(len(f.Captures))
		}
	}
	s.parallel(len(s.bricks), 16, func(_ *worker, i int) { s.bricks[i].publish(&numbers) })
	for _, b := range s.bricks {
		if b.published != nil {
			f.Bricks = append(f.Bricks, b.published)
		}
	}
	return f
}

// publish leaves the last light in place until all of the brick's probes have theirs.
func (b *brick) publish(captureNumbers *[MaxCaptures + 1]uint32) {
	var words [lightWords]uint32
	for i, p := range b.probes {
		if !p.ready {
			return
		}
		for face, light := range p.shown {
			words[6*i+face] = encodeFace(light, p.skyShare[face])
		}
		words[faceWords+i/4] |= captureNumbers[p.capture] << (i % 4 * 8)
	}
	if old := b.published; old == nil || &old.Masks[0] != &b.masks[0] || !slices.Equal(old.Light, words[:]) {
		b.published = &Brick{int32(b.level), [3]int32{b.at.x, b.at.y, b.at.z}, slices.Clone(words[:]), b.masks}
	}
}

// LooksLike reports whether two fields, which may be nil, share all that a picture depends on.
func (f *Field) LooksLike(other *Field) bool {
	return f == other || f != nil && other != nil && f.Centre == other.Centre && f.Top == other.Top &&
		slices.Equal(f.Bricks, other.Bricks) && slices.Equal(f.Captures, other.Captures)
}

// serves reports whether the field of a world has about as much detail around an eye as a new one would.
func (f *Field) serves(world geom.Box, eye mgl64.Vec3) bool {
	if world.IsEmpty() {
		return true
	}
	reach := float64(3 * brickVoxels)
	if f.Complete {
		reach = (tableReach - 6) * brickVoxels
	}
	return space{f.Origin, f.Voxel}.point(nearestIn(world, eye)).Sub(pointOf(f.Centre).vec().wide()).Len() < reach
}

// decodeField checks all that a renderer relies on. It returns nil for data that is damaged or from another version.
func decodeField(data []byte) *Field {
	f, err := pack.Unmarshal[Field](data)
	if err != nil || f.Version != fieldVersion || !(f.Voxel > 1e-6 && f.Voxel+f.Origin.Len() < 1e15) || f.Top < 0 || f.Top >= levels ||
		len(f.Bricks) > maxBricks || len(f.Captures) > MaxCaptures {
		return nil
	}
	for i, b := range f.Bricks {
		if b == nil || b.Level < 0 || b.Level > f.Top || i > 0 && b.key().compare(f.Bricks[i-1].key()) <= 0 || len(b.Light) != lightWords ||
			len(b.Masks) < cellCount || len(b.Masks) > cellCount*(1+blockWords) || int(slices.Max(b.Masks[:cellCount]))+blockWords > len(b.Masks) ||
			int(slices.Max(bytesOf(b.Light[faceWords:]))) > len(f.Captures) {
			return nil
		}
	}
	for _, c := range f.Captures {
		if c == nil || c.Side != f.Captures[0].Side || c.Side < 2*TileMargin || int(c.Side)*len(f.Captures) > 4096 || len(c.Pixels) != int(4*c.Side*(c.Side+TileMargin)) {
			return nil
		}
	}
	return f
}
