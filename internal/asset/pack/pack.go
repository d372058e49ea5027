// Package pack stores Go values in a compact binary form that one build writes and the same
// build reads, as for a cache or a child process. Slices of plain numbers are copied whole.
//
// It handles booleans, numbers, strings, arrays, slices, pointers and the exported fields of structs.
// Pointers that were shared are shared again.
package pack

import (
	"bytes"
	"encoding/binary"
	"errors"
	"reflect"
	"unsafe"

	"github.com/zeebo/xxh3"
)

// ErrDamaged is returned for data that Marshal did not write, or that has changed since.
var ErrDamaged = errors.New("the packed data is damaged")

const (
	sumSize    = 8
	largeSlice = 64 << 10
)

// Marshal returns the packed form of *value, with a checksum.
func Marshal[T any](value *T) []byte {
	e := encoder{out: make([]byte, sumSize), pointers: map[any]int{}}
	e.value(reflect.ValueOf(value).Elem())
	if e.earlier != nil {
		e.out = bytes.Join(append(e.earlier, e.out), nil)
	}
	binary.LittleEndian.PutUint64(e.out, xxh3.Hash(e.out[sumSize:]))
	return e.out
}

// Unmarshal returns the value that data holds. Its byte slices point into data.
func Unmarshal[T any](data []byte) (*T, error) {
	if len(data) < sumSize || binary.LittleEndian.Uint64(data) != xxh3.Hash(data[sumSize:]) {
		return nil, ErrDamaged
	}
	d := decoder{in: data[sumSize:]}
	value := new(T)
	if d.value(reflect.ValueOf(value).Elem()); d.failed || len(d.in) > 0 {
		return nil, ErrDamaged
	}
	return value, nil
}

// plain reports whether values of a type are their bytes and nothing more.
func plain(t reflect.Type) bool {
	if t.Kind() == reflect.Array {
		return plain(t.Elem())
	}
	return reflect.Bool <= t.Kind() && t.Kind() <= reflect.Float64
}

// memory returns the bytes of count values, starting with the addressable first.
func memory(first reflect.Value, count int) []byte {
	return unsafe.Slice((*byte)(first.Addr().UnsafePointer()), count*int(first.Type().Size()))
}

func fields(v reflect.Value, visit func(reflect.Value)) {
	for i := range v.NumField() {
		if field := v.Field(i); field.CanSet() {
			visit(field)
		}
	}
}

type encoder struct {
	earlier  [][]byte // what comes before out. A large slice waits here, so that it is copied only once.
	out      []byte
	pointers map[any]int
}

func (e *encoder) number(n int) { e.out = binary.AppendUvarint(e.out, uint64(n)) }

func (e *encoder) value(v reflect.Value) {
	switch kind := v.Kind(); {
	case plain(v.Type()):
		e.out = append(e.out, memory(v, 1)...)
	case kind == reflect.String:
		e.number(v.Len())
		e.out = append(e.out, v.String()...)
	case kind == reflect.Struct:
		fields(v, e.value)
	case kind == reflect.Pointer:
		id, known := e.pointers[v.Interface()]
		if known || v.IsNil() {
			e.number(id)
			return
		}
		e.pointers[v.Interface()] = len(e.pointers) + 1
		e.number(len(e.pointers))
		e.value(v.Elem())
	case kind == reflect.Slice || kind == reflect.Array:
		if kind == reflect.Slice {
			e.number(v.Len())
		}
		if v.Len() > 0 && plain(v.Type().Elem()) {
			if data := memory(v.Index(0), v.Len()); len(data) < largeSlice {
				e.out = append(e.out, data...)
			} else {
				e.earlier, e.out = append(e.earlier, e.out, data), nil
			}
			return
		}
		for i := range v.Len() {
			e.value(v.Index(i))
		}
	default:
		panic("pack: cannot store a " + v.Type().String())
	}
}

type decoder struct {
	in       []byte
	pointers []reflect.Value
	failed   bool
}

// number reads a number, and fails on one above limit.
func (d *decoder) number(limit int) int {
	n, size := binary.Uvarint(d.in)
	if size <= 0 || n > uint64(limit) {
		d.in, d.failed = nil, true
		return 0
	}
	d.in = d.in[size:]
	return int(n)
}

func (d *decoder) take(size int) []byte {
	if size > len(d.in) {
		d.in, d.failed = nil, true
		return nil
	}
	taken := d.in[:size:size]
	d.in = d.in[size:]
	return taken
}

func (d *decoder) value(v reflect.Value) {
	switch kind := v.Kind(); {
	case plain(v.Type()):
		copy(memory(v, 1), d.take(int(v.Type().Size())))
	case kind == reflect.String:
		v.SetString(string(d.take(d.number(len(d.in)))))
	case kind == reflect.Struct:
		fields(v, d.value)
	case kind == reflect.Pointer:
		switch id := d.number(len(d.pointers) + 1); {
		case id > len(d.pointers):
			v.Set(reflect.New(v.Type().Elem()))
			d.pointers = append(d.pointers, v)
			d.value(v.Elem())
		case id > 0 && d.pointers[id-1].Type() == v.Type():
			v.Set(d.pointers[id-1])
		}
	case kind == reflect.Slice && plain(v.Type().Elem()):
		size := int(v.Type().Elem().Size())
		if count := d.number(len(d.in) / size); count > 0 && v.Type().Elem().Kind() == reflect.Uint8 {
			v.SetBytes(d.take(count))
		} else if count > 0 {
			v.Set(reflect.MakeSlice(v.Type(), count, count))
			copy(memory(v.Index(0), count), d.take(count*size))
		}
	default:
		if kind == reflect.Slice {
			if count := d.number(len(d.in)); count > 0 {
				v.Set(reflect.MakeSlice(v.Type(), count, count))
			}
		}
		for i := 0; i < v.Len() && !d.failed; i++ {
			d.value(v.Index(i))
		}
	}
}
