package gltf

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"unsafe"
)

const (
	typeInt8    = 5120
	typeUint8   = 5121
	typeInt16   = 5122
	typeUint16  = 5123
	typeUint32  = 5125
	typeFloat32 = 5126
)

var (
	componentSizes = map[Int]int{typeInt8: 1, typeUint8: 1, typeInt16: 2, typeUint16: 2, typeUint32: 4, typeFloat32: 4}
	// Nothing that is read has the padded columns of MAT2 and MAT3.
	widths = map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
)

// Floats returns an accessor's numbers and the count in each element, which must be one of those allowed.
// Where unit is set, integers count as normalised even if the file forgot to say so.
func (f *File) Floats(index int, unit bool, allowed ...int) ([]float32, int, error) {
	return decode(f, index, allowed, func(a *Accessor) func([]byte) float32 {
		return floatReader(a.ComponentType, unit || a.Normalized)
	})
}

// Uints returns the whole numbers of an accessor with the given count in each element.
func (f *File) Uints(index, width int) ([]uint32, error) {
	values, _, err := decode(f, index, []int{width}, func(a *Accessor) func([]byte) uint32 {
		return uintReader(a.ComponentType)
	})
	return values, err
}

func floatReader(componentType Int, normalized bool) func([]byte) float32 {
	scaled := func(v, largest float32) float32 {
		if normalized {
			return max(v/largest, -1)
		}
		return v
	}
	switch componentType {
	case typeInt8:
		return func(b []byte) float32 { return scaled(float32(int8(b[0])), math.MaxInt8) }
	case typeUint8:
		return func(b []byte) float32 { return scaled(float32(b[0]), math.MaxUint8) }
	case typeInt16:
		return func(b []byte) float32 { return scaled(float32(int16(binary.LittleEndian.Uint16(b))), math.MaxInt16) }
	case typeUint16:
		return func(b []byte) float32 { return scaled(float32(binary.LittleEndian.Uint16(b)), math.MaxUint16) }
	case typeUint32:
		return func(b []byte) float32 { return scaled(float32(binary.LittleEndian.Uint32(b)), math.MaxUint32) }
	}
	return func(b []byte) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(b)) }
}

func uintReader(componentType Int) func([]byte) uint32 {
	switch componentType {
	case typeInt8, typeUint8:
		return func(b []byte) uint32 { return uint32(b[0]) }
	case typeInt16, typeUint16:
		return func(b []byte) uint32 { return uint32(binary.LittleEndian.Uint16(b)) }
	case typeUint32:
		return binary.LittleEndian.Uint32
	}
	// Some exporters write joint numbers as floats.
	return func(b []byte) uint32 {
		if v := math.Float32frombits(binary.LittleEndian.Uint32(b)); v >= 0 && v < 1<<24 {
			return uint32(v)
		}
		return math.MaxUint32
	}
}

func decode[T float32 | uint32](f *File, index int, allowed []int, reader func(*Accessor) func([]byte) T) ([]T, int, error) {
	a, err := At(f.Accessors, index, "accessor")
	if err != nil {
		return nil, 0, err
	}
	fail := func(err error) ([]T, int, error) { return nil, 0, fmt.Errorf("accessor %d: %w", index, err) }
	width := widths[a.Type]
	if !slices.Contains(allowed, width) {
		return fail(fmt.Errorf("its type, %.20q, does not fit its use", a.Type))
	}
	values, err := readSpan(f, a.Span, int(a.Count), width, reader(a))
	if err != nil {
		return fail(err)
	}
	if a.Sparse == nil {
		return values, width, nil
	}
	if !a.Sparse.Indices.BufferView.Set || !a.Sparse.Values.BufferView.Set {
		return fail(errors.New("its sparse data has no buffer view"))
	}
	places, err := readSpan(f, a.Sparse.Indices, int(a.Sparse.Count), 1, uintReader(a.Sparse.Indices.ComponentType))
	if err != nil {
		return fail(fmt.Errorf("sparse indices: %w", err))
	}
	span := a.Sparse.Values
	span.ComponentType = a.ComponentType
	changes, err := readSpan(f, span, len(places), width, reader(a))
	if err != nil {
		return fail(fmt.Errorf("sparse values: %w", err))
	}
	for i, place := range places {
		if place >= uint32(a.Count) {
			return fail(fmt.Errorf("sparse index %d is out of range: there are %d elements", place, a.Count))
		}
		copy(values[int(place)*width:], changes[i*width:(i+1)*width])
	}
	return values, width, nil
}

// bytesOf shares the memory of numbers, which is little-endian wherever Diorama runs.
func bytesOf(numbers []uint32) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(numbers))), 4*len(numbers))
}

// Count returns the number of an accessor's elements, once it is sure that the file holds them.
func (f *File) Count(index int) (int, error) {
	a, err := At(f.Accessors, index, "accessor")
	if err != nil {
		return 0, err
	}
	if _, _, err := f.locate(a.Span, int(a.Count), widths[a.Type]); err != nil {
		return 0, fmt.Errorf("accessor %d: %w", index, err)
	}
	return int(a.Count), nil
}

// locate returns the bytes of count elements and their stride. Without a buffer view there are none.
func (f *File) locate(s Span, count, width int) ([]byte, int, error) {
	size := componentSizes[s.ComponentType]
	if size == 0 {
		return nil, 0, fmt.Errorf("component type %d is not one of glTF's", s.ComponentType)
	}
	data, stride := s.held, size*width
	if s.BufferView.Set && count > 0 {
		var err error
		if data, stride, err = f.View(s.BufferView.Value); err != nil {
			return nil, 0, err
		}
		if stride == 0 {
			stride = size * width
		} else if stride < size*width {
			return nil, 0, fmt.Errorf("a stride of %d bytes is less than an element's %d", stride, size*width)
		}
		if end := int64(s.ByteOffset) + int64(count-1)*int64(stride) + int64(size*width); end > int64(len(data)) {
			return nil, 0, fmt.Errorf("a count of %d is out of range: it needs %d bytes and buffer view %d has %d", count, end, s.BufferView.Value, len(data))
		}
		data = data[s.ByteOffset:]
	}
	return data, stride, nil
}

// readSpan reads count elements, which are zeros where the span has no buffer view.
func readSpan[T float32 | uint32](f *File, s Span, count, width int, read func([]byte) T) ([]T, error) {
	data, stride, err := f.locate(s, count, width)
	if err == nil {
		err = f.Spend(4 * count * width)
	}
	if err != nil {
		return nil, err
	}
	size := componentSizes[s.ComponentType]
	values := make([]T, count*width)
	if data != nil {
		for i := range count {
			element := data[i*stride:]
			for c := range width {
				values[i*width+c] = read(element[c*size:])
			}
		}
	}
	return values, nil
}
