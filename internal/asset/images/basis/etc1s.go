package basis

import (
	"cmp"
	"errors"

	"github.com/diorama-editor/diorama/internal/asset/images/bcn"
)

// Codebook is what the ETC1S images of one file share.
type Codebook struct {
	palettes  [][4][4]uint8 // the four colours of each endpoint
	selectors []uint32      // two bits for each texel

	prediction, endpointDelta, selector, selectorRun *code
	historySize                                      int
}

// NewCodebook decodes the three sections of BasisLZ's global data.
func NewCodebook(endpointCount, selectorCount int, endpoints, selectors, tables []byte) (*Codebook, error) {
	if endpointCount == 0 || selectorCount == 0 {
		return nil, errors.New("its codebook is empty")
	}
	c := &Codebook{palettes: make([][4][4]uint8, endpointCount), selectors: make([]uint32, selectorCount)}
	r := reader{data: tables}
	c.prediction, c.endpointDelta, c.selector, c.selectorRun = r.code(), r.code(), r.code(), r.code()
	c.historySize = r.bits(13)
	return c, cmp.Or(c.readEndpoints(endpoints), c.readSelectors(selectors), r.err)
}

func (c *Codebook) readEndpoints(data []byte) error {
	// ETC1's small and large step from the base colour.
	steps := [8][2]int{{2, 8}, {5, 17}, {9, 29}, {13, 42}, {18, 60}, {24, 80}, {33, 106}, {47, 183}}
	r := reader{data: data}
	dark, middle, bright, intensities := r.code(), r.code(), r.code(), r.code()
	grey := r.bits(1) == 1
	intensity, color := 0, [3]int{16, 16, 16}
	for i := 0; i < len(c.palettes) && r.err == nil; i++ {
		intensity = (intensity + r.symbol(intensities)) & 7
		for channel, v := range color {
			switch {
			case grey && channel > 0:
				v = color[0]
			case v <= 9:
				v += r.symbol(dark)
			case v <= 21:
				v += r.symbol(middle)
			default:
				v += r.symbol(bright)
			}
			color[channel] = v & 31
		}
		small, large := steps[intensity][0], steps[intensity][1]
		for s, step := range [4]int{-large, -small, small, large} {
			for channel, v := range color {
				c.palettes[i][s][channel] = uint8(min(max(repeatBits(v, 5, 8)+step, 0), 255))
			}
			c.palettes[i][s][3] = 255
		}
	}
	return r.err
}

func (c *Codebook) readSelectors(data []byte) error {
	r := reader{data: data}
	if r.bits(2) != 0 {
		return errors.New("it uses a global selector codebook, which KTX 2.0 does not allow")
	}
	var deltas *code
	if plain := r.bits(1) == 1; !plain {
		deltas = r.code()
	}
	for i := 0; i < len(c.selectors) && r.err == nil; i++ {
		if deltas == nil || i == 0 {
			c.selectors[i] = uint32(r.bits(32))
			continue
		}
		c.selectors[i] = c.selectors[i-1]
		for row := range 4 {
			c.selectors[i] ^= uint32(uint8(r.symbol(deltas))) << (8 * row)
		}
	}
	return r.err
}

// Slice reads the blocks of one image, row by row.
type Slice struct {
	reader
	book *Codebook

	x, y      int
	endpoints [2][]int // of this row and the one above, in turn
	last      int      // the endpoint of the block before

	predictions      []int // for each 2 x 2 blocks, two bits a block
	prediction       int
	predictionRepeat int

	history        []int // of selectors, roughly the most used first
	rover          int
	selectorRepeat int
}

// Slice starts on an image that is columns blocks wide.
func (c *Codebook) Slice(data []byte, columns int) *Slice {
	return &Slice{
		reader: reader{data: data}, book: c, endpoints: [2][]int{make([]int, columns), make([]int, columns)},
		predictions: make([]int, (columns+1)/2), history: make([]int, max(c.historySize, 1)), rover: c.historySize / 2,
	}
}

var errIndex = errors.New("a block refers to something that its codebook lacks")

// Next decodes the next block.
func (s *Slice) Next(out *bcn.Texels) error {
	endpoint, selector := s.endpoint(), s.selector()
	if s.err != nil {
		return s.err
	}
	s.last, s.endpoints[s.y%2][s.x] = endpoint, endpoint
	if s.x++; s.x == len(s.endpoints[0]) {
		s.x, s.y = 0, s.y+1
	}
	palette, choices := &s.book.palettes[endpoint], s.book.selectors[selector]
	for i := range out {
		out[i] = palette[choices>>(2*i)&3]
	}
	return nil
}

func (s *Slice) endpoint() int {
	const (
		left, above, aboveLeft = 0, 1, 2
		repeatSymbol           = 256
	)
	if s.x%2 == 0 && s.y%2 == 0 {
		if s.predictionRepeat > 0 {
			s.predictionRepeat--
		} else if symbol := s.symbol(s.book.prediction); symbol == repeatSymbol {
			s.predictionRepeat = s.chunks(4) + 2
		} else {
			s.prediction = symbol
		}
		s.predictions[s.x/2] = s.prediction
	}
	switch s.predictions[s.x/2] >> (s.y%2*4 + s.x%2*2) & 3 {
	case left:
		return s.last
	case above:
		return s.endpoints[1-s.y%2][s.x]
	case aboveLeft:
		return s.endpoints[1-s.y%2][max(s.x-1, 0)]
	}
	return (s.last + s.symbol(s.book.endpointDelta)) % len(s.book.palettes)
}

func (s *Slice) selector() int {
	const longRun = 63
	if s.selectorRepeat > 0 {
		s.selectorRepeat--
		return s.history[0]
	}
	symbol := s.symbol(s.book.selector)
	switch age := symbol - len(s.book.selectors); {
	case age < 0:
		if s.history[s.rover], s.rover = symbol, s.rover+1; s.rover == len(s.history) {
			s.rover = len(s.history) / 2
		}
		return symbol
	case age < s.book.historySize:
		s.history[age], s.history[age/2] = s.history[age/2], s.history[age]
		return s.history[age/2]
	case age > s.book.historySize:
		s.fail(errIndex)
	}
	run := s.symbol(s.book.selectorRun)
	if run == longRun {
		run = s.chunks(7)
	}
	s.selectorRepeat = run + 2
	return s.history[0]
}
