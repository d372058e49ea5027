package bounce

import (
	"cmp"
	"slices"

	"github.com/diorama-editor/diorama/geom"
)

const (
	cellBits    = 3
	cellVoxels  = 1 << cellBits
	brickCells  = 4
	brickBits   = cellBits + 2
	brickVoxels = 1 << brickBits
	brickSide   = brickCells + 1 // in probes
	brickProbes = brickSide * brickSide * brickSide
	cellCount   = brickCells * brickCells * brickCells
	// blockWords hold the masks of one cell, a byte for each voxel.
	blockWords = cellVoxels * cellVoxels * cellVoxels / 4
)

// brickKey places a brick, or with a lattice point for at, a probe. Each level is twice as coarse as the last.
type brickKey struct {
	level int
	at    point
}

func (k brickKey) voxel() float32 { return float32(int(1) << k.level) }
func (k brickKey) cell() float32  { return k.voxel() * cellVoxels }

func (k brickKey) box() geom.Box {
	low := k.at.up(brickBits + k.level).vec()
	return geom.Box{Min: low.wide(), Max: low.add(splat(k.voxel() * brickVoxels)).wide()}
}

// reach is the space whose geometry decides a brick.
func (k brickKey) reach() geom.Box { return grown(k.box(), float64(k.cell())) }

func (k brickKey) parent() brickKey { return brickKey{k.level + 1, k.at.down(1)} }

// compare puts coarse bricks first.
func (k brickKey) compare(other brickKey) int {
	return cmp.Or(other.level-k.level, cmp.Compare(k.at.z, other.at.z), cmp.Compare(k.at.y, other.at.y), cmp.Compare(k.at.x, other.at.x))
}

func probePlace(i int) point {
	return point{int32(i % brickSide), int32(i / brickSide % brickSide), int32(i / (brickSide * brickSide))}
}

func probeIndex(p point) int { return int((p.z*brickSide+p.y)*brickSide + p.x) }

type brick struct {
	brickKey
	probes [brickProbes]*probe
	// masks starts with the place of each cell's block. Cells that are alike share one.
	masks []uint32
	// patches lists what rays have found in each cell.
	patches [cellCount][]patchRef
	glossy  bool
	// stale is set when the geometry in its reach has changed, and unwired when the bricks around it have.
	stale, unwired bool
	published      *Brick
}

// survey is the scratch space in which one goroutine builds bricks.
type survey struct {
	voxels voxels
	blocks [cellCount][cellVoxels * cellVoxels]uint64
}

// bitsToBytes moves each bit of a byte to the bottom of a byte of its own.
var bitsToBytes = func() (table [256]uint64) {
	for i := range table {
		for bit := range 8 {
			table[i] |= uint64(i>>bit&1) << (8 * bit)
		}
	}
	return table
}()

// build works out a brick's masks, and where its probes stand.
func (v *survey) build(s *scene, b *brick) *[brickProbes]site {
	sites := new([brickProbes]site)
	v.voxels.fill(s, b.brickKey)
	clear(v.blocks[:])
	var reach region
	for i := range sites {
		place := probePlace(i)
		if sites[i] = v.voxels.survey(s, b.brickKey, place, &reach); !sites[i].live {
			continue
		}
		for c := range 8 {
			half := corner(7 - c) // of the probe's reach, where it is corner c
			cell := place.add(half).add(point{-1, -1, -1})
			if uint32(cell.x|cell.y|cell.z) >= brickCells {
				continue
			}
			block, first := &v.blocks[cellIndex(cell)], half.up(cellBits)
			for row := range int32(len(block)) {
				block[row] |= bitsToBytes[uint8(reach[(first.z+row>>cellBits)*reachSide+first.y+row%cellVoxels]>>first.x)] << c
			}
		}
	}
	b.masks, b.glossy = make([]uint32, cellCount), v.voxels.glossy
	for cell := range v.blocks {
		if same := slices.Index(v.blocks[:cell], v.blocks[cell]); same >= 0 {
			b.masks[cell] = b.masks[same]
			continue
		}
		b.masks[cell] = uint32(len(b.masks))
		for _, row := range v.blocks[cell] {
			b.masks = append(b.masks, uint32(row), uint32(row>>32))
		}
	}
	b.masks = slices.Clone(b.masks)
	return sites
}

func cellIndex(cell point) int { return int(cell.z&3<<4 | cell.y&3<<2 | cell.x&3) }

// maskAt has a bit for each corner of a voxel's cell whose light reaches the voxel.
func maskAt(masks []uint32, voxel point) uint8 {
	i := uint32(voxel.z&7<<6 | voxel.y&7<<3 | voxel.x&7)
	return uint8(masks[masks[cellIndex(voxel.down(cellBits))]+i/4] >> (i % 4 * 8))
}
