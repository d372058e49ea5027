package meshopt

import (
	"encoding/binary"
	"fmt"
)

func putIndex(out []byte, stride int, index uint32) []byte {
	if stride == 2 {
		binary.LittleEndian.PutUint16(out, uint16(index))
	} else {
		binary.LittleEndian.PutUint32(out, index)
	}
	return out[stride:]
}

func decodeIndices(out, data []byte, stride int) error {
	const tailSize = 4
	if data[0]&^1 != 0xd0 {
		return fmt.Errorf("the header %#x is not that of indices", data[0])
	}
	if len(data) < 1+len(out)/stride+tailSize {
		return errShort
	}
	s := stream{data: data[1 : len(data)-tailSize]}
	var baselines [2]uint32
	for len(out) > 0 {
		v := s.varint()
		baselines[v&1] += unzigzag(v >> 1)
		out = putIndex(out, stride, baselines[v&1])
	}
	return s.end()
}

// recent remembers the last 16 things that were pushed.
type recent[T any] struct {
	entries [16]T
	head    uint8
}

func (r *recent[T]) push(v T)       { r.head++; r.entries[r.head%16] = v }
func (r *recent[T]) ago(age byte) T { return r.entries[(r.head-age)%16] }

// triangleReader holds what the codes of triangles refer back to.
type triangleReader struct {
	stream
	edges      recent[[2]uint32]
	vertices   recent[uint32]
	next, last uint32
}

// spelledOut is the vertex code of an index that is written in the stream.
const spelledOut = 15

func decodeTriangles(out, data []byte, stride int) error {
	const tableSize = 16
	if data[0] != 0xe1 {
		return fmt.Errorf("the header %#x is not that of triangles", data[0])
	}
	count := len(out) / stride
	if count%3 != 0 {
		return fmt.Errorf("%d indices are not whole triangles", count)
	}
	if len(data) < 1+count/3+tableSize {
		return errShort
	}
	table := data[len(data)-tableSize:]
	r := triangleReader{stream: stream{data: data[1+count/3 : len(data)-tableSize]}}
	for _, code := range data[1 : 1+count/3] {
		var corners [3]uint32
		switch {
		case code < 0xf0:
			corners = r.onEdge(code>>4, code&15)
		case code < 0xfe:
			corners = r.apart(0, table[code&15])
		default:
			others := r.byte()
			if others == 0 {
				r.next = 0
			}
			corners = r.apart(code&1*spelledOut, others)
		}
		r.edges.push([2]uint32{corners[2], corners[1]})
		r.edges.push([2]uint32{corners[0], corners[2]})
		for _, index := range corners {
			out = putIndex(out, stride, index)
		}
	}
	return r.end()
}

// fresh reads a vertex that is not among the recent ones.
func (r *triangleReader) fresh(code byte) uint32 {
	switch code {
	case 0:
		r.next++
		return r.next - 1
	case 13:
		r.last--
	case 14:
		r.last++
	default:
		r.last += unzigzag(r.varint())
	}
	return r.last
}

// onEdge reads a triangle that shares a recent edge.
func (r *triangleReader) onEdge(age, code byte) [3]uint32 {
	edge := r.edges.ago(age)
	if code > 0 && code < 13 {
		return [3]uint32{edge[0], edge[1], r.vertices.ago(code)}
	}
	third := r.fresh(code)
	r.vertices.push(third)
	return [3]uint32{edge[0], edge[1], third}
}

// apart reads a triangle that shares no recent edge.
func (r *triangleReader) apart(first, others byte) (corners [3]uint32) {
	before := r.vertices
	for i, code := range [3]byte{first, others >> 4, others & 15} {
		if code == 0 || code == spelledOut {
			corners[i] = r.fresh(code)
			r.vertices.push(corners[i])
		} else {
			corners[i] = before.ago(code - 1)
		}
	}
	r.edges.push([2]uint32{corners[1], corners[0]})
	return corners
}
