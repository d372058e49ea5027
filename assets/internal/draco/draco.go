// Package draco decodes triangle meshes in version 2.2 of the Draco bitstream, which is what
// glTF's KHR_draco_mesh_compression holds.
package draco

import (
	"errors"
	"fmt"
)

// Mesh is a list of triangles whose corners are points, each with a value of every attribute.
type Mesh struct {
	Points     int
	Indices    []uint32
	Attributes []Attribute
}

// Attribute holds Width little-endian numbers for each point.
type Attribute struct {
	ID    int
	Type  Type
	Width int
	Data  []byte
}

// Type is the type of an attribute's numbers.
type Type uint8

// The types that glTF has, and Int32.
const (
	Int8    Type = 1
	Uint8   Type = 2
	Int16   Type = 3
	Uint16  Type = 4
	Int32   Type = 5
	Uint32  Type = 6
	Float32 Type = 9
)

// size is zero for a type that is not read.
func (t Type) size() int {
	switch t {
	case Int8, Uint8:
		return 1
	case Int16, Uint16:
		return 2
	case Int32, Uint32, Float32:
		return 4
	}
	return 0
}

// failure unwinds the decoder to [Decode], which returns it.
type failure struct{ error }

func fail(format string, args ...any) { panic(failure{fmt.Errorf(format, args...)}) }

// decoder holds what the sections of a stream share.
type decoder struct {
	reader
	spend func(size int) error
	mesh  Mesh

	// Only an Edgebreaker mesh has these.
	surface *cornerTable
	seamed  []*cornerTable // the surface as each further attribute's seams cut it

	positions *attribute
}

// Decode decodes a mesh. Before it allocates it tells spend the size in bytes, and stops at an error.
func Decode(data []byte, spend func(size int) error) (mesh *Mesh, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case failure:
			mesh, err = nil, cause.error
		default:
			panic(cause)
		}
	}()
	const (
		triangleMesh = 1
		hasMetadata  = 0x8000
	)
	d := &decoder{reader: reader{data}, spend: spend}
	if string(d.take(5)) != "DRACO" {
		return nil, errors.New("it does not begin as Draco data does")
	}
	if major, minor := d.byte(), d.byte(); major != 2 || minor != 2 {
		return nil, fmt.Errorf("its Draco version is %d.%d; only 2.2 is supported", major, minor)
	}
	if d.byte() != triangleMesh {
		return nil, errors.New("it is a point cloud, not a mesh")
	}
	method := d.byte()
	if d.uint(2)&hasMetadata != 0 {
		for range d.count() {
			d.varint()
			d.skipMetadata(0)
		}
		d.skipMetadata(0)
	}
	switch method {
	case 0:
		d.sequential()
	case 1:
		d.edgebreaker()
	default:
		return nil, fmt.Errorf("the encoding method %d is unknown", method)
	}
	d.attributes()
	return new(d.mesh), nil
}

// charge accounts for memory that is about to be taken.
func (d *decoder) charge(size int) {
	if err := d.spend(size); err != nil {
		panic(failure{err})
	}
}

// numbers allocates within the limit.
func numbers[T int32 | uint32](d *decoder, count int) []T {
	d.charge(4 * count)
	return make([]T, count)
}

func (d *decoder) flags(count int) []bool {
	d.charge(count)
	return make([]bool, count)
}

func (d *decoder) skipMetadata(depth int) {
	if depth > 100 {
		fail("its metadata is nested too deeply")
	}
	for range d.count() {
		d.take(int(d.byte()))
		d.take(d.count())
	}
	for range d.count() {
		d.take(int(d.byte()))
		d.skipMetadata(depth + 1)
	}
}

// sequential reads triangles that are listed in their own order.
func (d *decoder) sequential() {
	faces, points := d.count(), d.count()
	var indices []uint32
	if compressed := d.byte() == 0; compressed {
		indices = d.symbols(3*faces, 1)
		last := uint32(0)
		for i, v := range indices {
			if v&1 == 0 {
				last += v >> 1
			} else {
				last -= v >> 1
			}
			indices[i] = last
		}
	} else {
		d.need(3 * faces)
		indices = numbers[uint32](d, 3*faces)
		for i := range indices {
			switch {
			case points < 1<<8:
				indices[i] = d.uint(1)
			case points < 1<<16:
				indices[i] = d.uint(2)
			case points < 1<<21:
				indices[i] = d.varint()
			default:
				indices[i] = d.uint(4)
			}
		}
	}
	for _, index := range indices {
		if index >= uint32(points) {
			fail("point %d is out of range: there are %d", index, points)
		}
	}
	d.mesh.Points, d.mesh.Indices = points, indices
}
