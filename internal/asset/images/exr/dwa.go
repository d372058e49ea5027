package exr

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"
)

// How DWA stores a channel.
const (
	dwaDeflated = iota
	dwaCosines
	dwaRuns
)

// dwaRule gives the scheme of the channels whose names end alike.
type dwaRule struct {
	suffix       string
	anyCase      bool
	kind, scheme int
	primary      int // 0 to 2 for red to blue, or -1
}

// dwa is lossy as JPEG is for colour, and lossless for other channels.
func (c *chunk) dwa(data []byte) error {
	in := cursor{data: data}
	var h struct {
		Version, PlainSize, PlainPacked, ACPacked, DCPacked, RunsPacked, RunsSize, RunsPlain, ACCount, DCCount, ACDeflated int64
	}
	if _, err := binary.Decode(in.take(binary.Size(h)), binary.LittleEndian, &h); err != nil {
		return errDamaged
	}
	if h.Version != 2 {
		return fmt.Errorf("version %d of DWA compression is not supported", h.Version)
	}
	schemes, groups := c.classify(readRules(in.take(in.uint(2) - 2)))
	most := int64(2 * (c.columns + 7) * (c.rows + 7) * c.pixelSize())
	if sizes := []int64{h.PlainSize, h.RunsSize, h.RunsPlain, h.ACCount, h.DCCount}; slices.Min(sizes) < 0 || slices.Max(sizes) > most {
		return errDamaged
	}
	plain, plainErr := inflate(in.take(int(h.PlainPacked)), int(h.PlainSize))
	var ac []uint16
	var acErr error
	if packed := in.take(int(h.ACPacked)); h.ACDeflated == 0 {
		ac, acErr = unhuffman(packed, int(h.ACCount))
	} else {
		packed, acErr = inflate(packed, 2*int(h.ACCount))
		ac = words(packed)
	}
	dc, dcErr := inflate(in.take(int(h.DCPacked)), 2*int(h.DCCount))
	runs, runsErr := inflate(in.take(int(h.RunsPacked)), int(h.RunsSize))
	if runsErr == nil {
		runs, runsErr = expandRuns(runs, int(h.RunsPlain))
	}
	if err := cmp.Or(in.err, plainErr, acErr, dcErr, runsErr); err != nil {
		return err
	}
	source := coefficients{ac, words(unshuffle(dc))}
	for _, group := range groups {
		if err := c.cosines(group, &source); err != nil {
			return err
		}
	}
	plainIn, runsIn := cursor{data: plain}, cursor{data: runs}
	for i, scheme := range schemes {
		switch scheme {
		case dwaDeflated:
			c.putPlane(&c.channels[i], &plainIn)
		case dwaRuns:
			c.putBytePlanes(&c.channels[i], &runsIn)
		}
	}
	return cmp.Or(plainIn.err, runsIn.err)
}

func words(data []byte) []uint16 {
	out := make([]uint16, len(data)/2)
	for i := range out {
		out[i] = binary.LittleEndian.Uint16(data[2*i:])
	}
	return out
}

func readRules(data []byte) (rules []dwaRule) {
	for in := (cursor{data: data}); len(in.data) > 0 && len(rules) < 64; {
		suffix, flags := in.text(), in.uint(1)
		rules = append(rules, dwaRule{suffix, flags&1 != 0, in.uint(1), flags >> 2 & 3, flags>>4 - 1})
	}
	return rules
}

// classify returns each channel's scheme, and the lossy channels in the order of their data:
// the red, green and blue of each layer together, and then the others alone.
func (c *chunk) classify(rules []dwaRule) (schemes []int, groups [][]*channel) {
	schemes = make([]int, len(c.channels))
	layers := map[string][3]*channel{}
	for i := range c.channels {
		ch := &c.channels[i]
		dot := strings.LastIndexByte(ch.name, '.')
		layer, suffix := ch.name[:max(dot, 0)], ch.name[dot+1:]
		for _, rule := range rules {
			if rule.kind != ch.kind || suffix != rule.suffix && (!rule.anyCase || !strings.EqualFold(suffix, rule.suffix)) {
				continue
			}
			if schemes[i] = rule.scheme; rule.primary >= 0 && rule.primary < 3 {
				primaries := layers[layer]
				primaries[rule.primary] = ch
				layers[layer] = primaries
			}
		}
	}
	grouped := map[*channel]bool{}
	for _, layer := range slices.Sorted(maps.Keys(layers)) {
		if primaries := layers[layer]; !slices.Contains(primaries[:], nil) {
			groups = append(groups, primaries[:])
			grouped[primaries[0]], grouped[primaries[1]], grouped[primaries[2]] = true, true, true
		}
	}
	for i, scheme := range schemes {
		if ch := &c.channels[i]; scheme == dwaCosines && !grouped[ch] {
			groups = append(groups, []*channel{ch})
		}
	}
	return schemes, groups
}

// putBytePlanes stores a channel that has all its lowest bytes first, then the next, and so on.
func (c *chunk) putBytePlanes(ch *channel, from *cursor) {
	pixels := c.columns * c.rows
	planes := from.take(pixels * ch.size())
	for i := 0; i < pixels && from.err == nil && ch.targets != nil; i++ {
		var sample uint32
		for b := range ch.size() {
			sample |= uint32(planes[b*pixels+i]) << (8 * b)
		}
		c.put(ch, i%c.columns, i/c.columns, ch.value(sample))
	}
}

// coefficients are the halves that are still to be read: the mean of each block, and the others with runs of zeros.
type coefficients struct{ ac, dc []uint16 }

// cosines decodes one channel, or three as luma and chroma, in blocks of 8 x 8.
func (c *chunk) cosines(group []*channel, from *coefficients) error {
	across := (c.columns + 7) / 8
	count := across * ((c.rows + 7) / 8)
	if len(from.dc) < count*len(group) {
		return errDamaged
	}
	wanted := slices.ContainsFunc(group, func(ch *channel) bool { return ch.targets != nil })
	for index := range count {
		var blocks [3][64]float32
		for k := range group {
			if blocks[k][0] = Half(from.dc[k*count+index]); !from.readBlock(&blocks[k]) {
				return errDamaged
			}
			if wanted {
				inverseDCT(&blocks[k])
			}
		}
		for i := 0; i < 64 && wanted; i++ {
			x, y := index%across*8+i%8, index/across*8+i/8
			if x >= c.columns || y >= c.rows {
				continue
			}
			luma, blue, red := blocks[0][i], blocks[1][i], blocks[2][i]
			values := [3]float32{luma + 1.5747*red, luma - 0.1873*blue - 0.4682*red, luma + 1.8556*blue}
			for k, ch := range group {
				if len(group) == 3 || !ch.linear {
					values[k] = toLinear(values[k])
				}
				c.put(ch, x, y, values[k])
			}
		}
	}
	from.dc = from.dc[count*len(group):]
	return nil
}

// zigzag lists the places in a block from the lowest frequencies to the highest.
var zigzag = func() (order []int) {
	for diagonal := range 15 {
		for i := max(diagonal-7, 0); i <= min(diagonal, 7); i++ {
			if diagonal%2 == 0 {
				order = append(order, 8*(diagonal-i)+i)
			} else {
				order = append(order, 8*i+diagonal-i)
			}
		}
	}
	return order
}()

func (from *coefficients) readBlock(block *[64]float32) bool {
	const zeros = 0xff00 // plus their number, or alone for all the rest
	for at := 1; at < len(block); {
		if len(from.ac) == 0 {
			return false
		}
		word := from.ac[0]
		switch from.ac = from.ac[1:]; {
		case word == zeros:
			return true
		case word > zeros:
			at += int(word - zeros)
		default:
			block[zigzag[at]] = Half(word)
			at++
		}
	}
	return true
}

// waves holds each frequency's value at each place.
var waves = func() (w [8][8]float32) {
	for x := range 8 {
		w[0][x] = math.Sqrt2 / 4
		for f := 1; f < 8; f++ {
			w[f][x] = float32(math.Cos(float64(f*(2*x+1))*math.Pi/16) / 2)
		}
	}
	return w
}()

// inverseDCT transforms the rows and transposes, twice.
func inverseDCT(block *[64]float32) {
	for range 2 {
		var out [64]float32
		for i, v := range block {
			if v != 0 {
				for x, wave := range &waves[i%8] {
					out[8*x+i/8] += v * wave
				}
			}
		}
		*block = out
	}
}

// curve is DWA's way back to linear light, by the bits of a half: a gamma of 2.2 up to 1, and exponential above.
var curve = sync.OnceValue(func() *[0x7c00]float32 {
	var table [0x7c00]float32
	for bits := range table {
		v := float64(Half(uint16(bits)))
		if table[bits] = float32(math.Pow(v, 2.2)); v > 1 {
			table[bits] = float32(min(math.Exp(2.2*(v-1)), 65504))
		}
	}
	return &table
})

func toLinear(v float32) float32 {
	bits := math.Float32bits(v * 0x1p-112)
	half := (bits&0x7fffffff + 1<<12) >> 13
	if table := curve(); int(half) < len(table) {
		return math.Float32frombits(math.Float32bits(table[half]) | bits&(1<<31))
	}
	return 0
}
