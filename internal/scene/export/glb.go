// Package export writes models and scenes as GLB, and packs projects for games.
package export

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/diorama-editor/diorama/assets"
)

// builder gathers one GLB file. Whatever is added twice is stored once.
type builder struct {
	doc  document
	data []byte
	err  error // the first failure, reported by writeTo
	// outside gives the URI of an image that is stored in a file of its own, or "". It may be nil.
	outside func(imageKey) string

	accessors map[accessorKey]int
	meshes    map[meshKey]int
	materials map[assets.Material]int
	variants  map[variantName]int
	textures  map[texture]int
	samplers  map[sampler]int
	images    map[imageKey]int
	cameras   map[camera]int
	lights    map[light]int
	clips     map[clipKey]*sharedClip
}

func newBuilder() *builder {
	return &builder{
		doc:       document{Asset: asset{Version: "2.0", Generator: "Diorama"}},
		accessors: map[accessorKey]int{}, meshes: map[meshKey]int{}, materials: map[assets.Material]int{},
		variants: map[variantName]int{}, textures: map[texture]int{}, samplers: map[sampler]int{}, images: map[imageKey]int{},
		cameras: map[camera]int{}, lights: map[light]int{}, clips: map[clipKey]*sharedClip{},
	}
}

// intern returns the index that key has in a list, and appends build's result when it has none.
func intern[K comparable, V any](known map[K]int, list *[]V, key K, build func() V) int {
	index, ok := known[key]
	if !ok {
		value := build()
		index, *list = len(*list), append(*list, value)
		known[key] = index
	}
	return index
}

func internValue[V comparable](known map[V]int, list *[]V, value V) int {
	return intern(known, list, value, func() V { return value })
}

func (b *builder) use(extension string) {
	if !slices.Contains(b.doc.ExtensionsUsed, extension) {
		b.doc.ExtensionsUsed = append(b.doc.ExtensionsUsed, extension)
	}
}

func (b *builder) fail(err error) {
	if b.err == nil {
		b.err = err
	}
}

func padding(length int) int { return -length & 3 }

func (b *builder) view(data []byte, target int) int {
	b.doc.BufferViews = append(b.doc.BufferViews, bufferView{ByteOffset: len(b.data), ByteLength: len(data), Target: target})
	b.data = append(append(b.data, data...), make([]byte, padding(len(data)))...)
	return len(b.doc.BufferViews) - 1
}

// layout is how an accessor's bytes are read.
type layout struct {
	component  int
	width      int
	normalized bool
	bounded    bool // glTF wants the range of positions and of key times
	target     int
}

type accessorKey struct {
	layout
	content xxh3.Uint128
}

func (b *builder) accessor(l layout, data []byte) int {
	return intern(b.accessors, &b.doc.Accessors, accessorKey{l, xxh3.Hash128(data)}, func() accessor {
		size := map[int]int{unsignedByte: 1, unsignedShort: 2, unsignedInt: 4, float: 4}[l.component]
		a := accessor{
			BufferView: b.view(data, l.target), ComponentType: l.component, Normalized: l.normalized,
			Count: len(data) / size / l.width, Type: [...]string{1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}[l.width],
		}
		for i := 0; l.bounded && i < len(data)/4; i++ {
			v := math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:]))
			if i < l.width {
				a.Min, a.Max = append(a.Min, v), append(a.Max, v)
			}
			a.Min[i%l.width], a.Max[i%l.width] = min(a.Min[i%l.width], v), max(a.Max[i%l.width], v)
		}
		return a
	})
}

func appendFloats(data []byte, values ...float32) []byte {
	for _, v := range values {
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(v))
	}
	return data
}

func (b *builder) writeTo(w io.Writer) error {
	if b.err != nil {
		return b.err
	}
	if len(b.data) > 0 {
		b.doc.Buffers = []buffer{{len(b.data)}}
	}
	text, err := json.Marshal(&b.doc)
	if err != nil {
		return err
	}
	text = append(text, bytes.Repeat([]byte{' '}, padding(len(text)))...)

	word := func(n int) []byte { return binary.LittleEndian.AppendUint32(nil, uint32(n)) }
	chunks := [][]byte{word(len(text)), []byte("JSON"), text}
	if len(b.data) > 0 {
		chunks = append(chunks, word(len(b.data)), []byte("BIN\x00"), b.data)
	}
	total := int64(12)
	for _, chunk := range chunks {
		total += int64(len(chunk))
	}
	if total > math.MaxUint32 {
		return fmt.Errorf("it needs %d MiB, and a GLB holds at most 4 GiB", total>>20)
	}
	for _, chunk := range slices.Insert(chunks, 0, []byte("glTF"), word(2), word(int(total))) {
		if _, err := w.Write(chunk); err != nil {
			return err
		}
	}
	return nil
}
