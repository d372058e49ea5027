package draco

import (
	"encoding/binary"
	"math"
)

// How an attribute's values are stored.
const (
	storedRaw = iota
	storedIntegers
	storedQuantized
	storedNormals
)

const maxWidth = 16

// attribute is an [Attribute] on its way out of the stream.
type attribute struct {
	Attribute
	*order
	storage  byte
	raw      []byte
	integers []int32 // for each entry
}

// attributes reads the attributes, which come in groups that share an order.
func (d *decoder) attributes() {
	const position, perVertex = 0, 0
	type group struct {
		table      *cornerTable
		byDegree   bool
		attributes []*attribute
	}
	groups := make([]group, d.byte())
	for i := 0; d.surface != nil && i < len(groups); i++ {
		seams, element, method := int(int8(d.byte())), d.byte(), d.byte()
		if seams >= len(d.seamed) || seams < 0 && element != perVertex || method > 1 {
			fail("the connectivity of an attribute is unknown")
		}
		if groups[i] = (group{table: d.surface, byDegree: method == 1}); element != perVertex {
			groups[i].table = d.seamed[seams]
		}
	}
	for i := range groups {
		for range d.count() {
			a := &attribute{}
			meaning := d.byte()
			a.Type, a.Width = Type(d.byte()), int(d.byte())
			d.byte() // whether it is normalised, which glTF says itself
			if a.ID = int(d.varint()); a.Type.size() == 0 || a.Width == 0 || a.Width > maxWidth {
				fail("attribute %d has %d numbers of type %d, which is not supported", a.ID, a.Width, a.Type)
			}
			if meaning == position && d.positions == nil {
				d.positions = a
			}
			groups[i].attributes = append(groups[i].attributes, a)
		}
		for _, a := range groups[i].attributes {
			a.storage = d.byte()
		}
	}
	for _, g := range groups {
		sequence := &order{count: d.mesh.Points}
		if g.table != nil {
			sequence = d.traverse(g.table, g.byDegree)
		}
		for _, a := range g.attributes {
			a.order = sequence
			d.values(a)
		}
		for _, a := range g.attributes {
			d.restore(a)
			d.mesh.Attributes = append(d.mesh.Attributes, a.Attribute)
		}
	}
}

func (d *decoder) values(a *attribute) {
	switch {
	case a.storage == storedRaw:
		a.raw = d.take(a.count * a.Width * a.Type.size())
	case a.storage == storedIntegers && a.Type != Float32, a.storage == storedQuantized && a.Type == Float32:
		a.integers = d.integers(a, a.Width)
	case a.storage == storedNormals && a.Type == Float32 && a.Width == 3:
		a.integers = d.integers(a, 2)
	default:
		fail("attribute %d is stored in an unknown way", a.ID)
	}
}

// restore gives each point its value in the attribute's own type.
func (d *decoder) restore(a *attribute) {
	size := a.Type.size()
	stride := a.Width * size
	putFloat := func(v float32) { a.Data = binary.LittleEndian.AppendUint32(a.Data, math.Float32bits(v)) }
	var put func(entry int)
	switch a.storage {
	case storedRaw:
		put = func(entry int) { a.Data = append(a.Data, a.raw[entry*stride:][:stride]...) }
	case storedIntegers:
		put = func(entry int) {
			for _, v := range a.integers[entry*a.Width:][:a.Width] {
				for b := range size {
					a.Data = append(a.Data, byte(v>>(8*b)))
				}
			}
		}
	case storedQuantized:
		lowest := make([]float32, a.Width)
		for c := range lowest {
			lowest[c] = d.float()
		}
		extent := d.float()
		step := extent / float32(int32(1)<<quantizationBits(int(d.byte()), 1)-1)
		put = func(entry int) {
			for c, v := range a.integers[entry*a.Width:][:a.Width] {
				putFloat(float32(float32(v)*step) + lowest[c])
			}
		}
	case storedNormals:
		o := newOctahedron(int(d.byte()))
		put = func(entry int) {
			for _, v := range o.direction(a.integers[2*entry], a.integers[2*entry+1]) {
				putFloat(v)
			}
		}
	}
	d.charge(d.mesh.Points * stride)
	a.Data = make([]byte, 0, d.mesh.Points*stride)
	for point := range d.mesh.Points {
		put(a.entryOfPoint(point))
	}
}

func quantizationBits(bits, least int) int {
	if bits < least || bits > 30 {
		fail("its values are quantised to %d bits", bits)
	}
	return bits
}
