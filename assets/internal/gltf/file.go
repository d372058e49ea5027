// Package gltf reads the container, the JSON and the accessors of glTF 2.0 and GLB files.
// It checks every offset and count before it allocates.
package gltf

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"strings"
)

const (
	// MaxDecoded is the most geometry and animation data, in bytes, that one file may expand to.
	MaxDecoded = 2 << 30
	// A file may expand to freeBytes plus expansion times the size of its data.
	freeBytes = 64 << 20
	expansion = 64
	// maxObjects bounds the memory of the parsed JSON, where "{}" can cost 500 bytes.
	maxObjects = 2_000_000
)

// File is an open glTF file.
type File struct {
	Document
	read    func(uri string) ([]byte, error)
	chunk   []byte // a GLB's own buffer
	buffers [][]byte
	held    int // bytes of input
	spent   int // bytes of output

	worked   int // bytes that decompressors have taken
	unpacked int // bytes that they have given
}

// Open parses a .gltf or .glb file. It calls read for an external buffer when that is first needed.
func Open(data []byte, read func(uri string) ([]byte, error)) (*File, error) {
	f := &File{read: read, held: len(data)}
	text := data
	if bytes.HasPrefix(data, []byte("glTF")) {
		var err error
		if text, f.chunk, err = splitGLB(data); err != nil {
			return nil, err
		}
	}
	text = bytes.TrimRight(bytes.TrimPrefix(text, []byte("\ufeff")), "\x00 \t\r\n")
	if !bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		return nil, errors.New("it is not a glTF or GLB file")
	}
	if objects := bytes.Count(text, []byte("{")) + bytes.Count(text, []byte("null")); objects > maxObjects {
		return nil, fmt.Errorf("its JSON has %d objects; the limit is %d", objects, maxObjects)
	}
	if err := json.Unmarshal(text, &f.Document); err != nil {
		return nil, explain(text, err)
	}
	if !strings.HasPrefix(f.Asset.Version, "2.") && f.Asset.Version != "2" {
		return nil, fmt.Errorf("its glTF version is %q; only 2.0 is supported", f.Asset.Version)
	}
	if f.Asset.MinVersion != "" && f.Asset.MinVersion != "2.0" {
		return nil, fmt.Errorf("it needs glTF version %q; only 2.0 is supported", f.Asset.MinVersion)
	}
	f.buffers = make([][]byte, len(f.Buffers))
	return f, nil
}

func explain(text []byte, err error) error {
	place := func(offset int64) string {
		before := text[:min(int(offset), len(text))]
		return fmt.Sprintf("line %d, column %d", 1+bytes.Count(before, []byte("\n")), len(before)-1-bytes.LastIndexByte(before, '\n'))
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		if strings.Contains(syntax.Error(), "unexpected end") {
			return fmt.Errorf("the file is truncated: its JSON stops at %s", place(syntax.Offset))
		}
		return fmt.Errorf("invalid JSON at %s: %w", place(syntax.Offset), err)
	}
	var head struct{ Asset struct{ Version string } }
	if json.Unmarshal(text, &head) == nil && strings.HasPrefix(head.Asset.Version, "1") {
		return fmt.Errorf("its glTF version is %q; only 2.0 is supported", head.Asset.Version)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s at %s cannot be this JSON %s", strings.ToLower(wrong.Field), place(wrong.Offset), wrong.Value)
	}
	return err
}

func splitGLB(data []byte) (text, chunk []byte, err error) {
	const headerSize, chunkHeaderSize = 12, 8
	if len(data) < headerSize {
		return nil, nil, errors.New("the file is truncated within its header")
	}
	if version := binary.LittleEndian.Uint32(data[4:]); version != 2 {
		return nil, nil, fmt.Errorf("its GLB version is %d; only 2 is supported", version)
	}
	length := int64(binary.LittleEndian.Uint32(data[8:]))
	if length > int64(len(data)) {
		return nil, nil, fmt.Errorf("the file is truncated: it has %d of %d bytes", len(data), length)
	}
	for rest := data[headerSize:max(length, headerSize)]; len(rest) >= chunkHeaderSize; {
		size, kind := int64(binary.LittleEndian.Uint32(rest)), string(rest[4:chunkHeaderSize])
		if rest = rest[chunkHeaderSize:]; size > int64(len(rest)) {
			return nil, nil, fmt.Errorf("the file is truncated or corrupt: a chunk of %d bytes has only %d", size, len(rest))
		}
		switch {
		case kind == "JSON" && text == nil:
			text = rest[:size]
		case kind == "BIN\x00" && chunk == nil:
			chunk = rest[:size]
		}
		rest = rest[size:]
	}
	if text == nil {
		return nil, nil, errors.New("the GLB file is corrupt: it has no JSON chunk")
	}
	return text, chunk, nil
}

// Spend accounts for output, and refuses a file that expands beyond reason.
func (f *File) Spend(size int) error {
	f.spent += size
	if limit := min(int64(MaxDecoded), freeBytes+expansion*int64(f.held+f.unpacked)); int64(f.spent) > limit {
		return fmt.Errorf("its counts ask for more than the limit of %d MiB for %d bytes of data", limit>>20, f.held)
	}
	return nil
}

// DataURI decodes a data: URI. It reports false for any other.
func DataURI(uri string) (data []byte, ok bool, err error) {
	if len(uri) < 5 || !strings.EqualFold(uri[:5], "data:") {
		return nil, false, nil
	}
	header, payload, _ := strings.Cut(uri, ",")
	if payload, err = url.PathUnescape(payload); err == nil {
		data = []byte(payload)
		if strings.HasSuffix(strings.ToLower(header), ";base64") {
			payload = strings.NewReplacer("-", "+", "_", "/", " ", "", "=", "").Replace(payload)
			data, err = base64.RawStdEncoding.DecodeString(payload)
		}
	}
	if err != nil {
		return nil, true, fmt.Errorf("its data URI is damaged: %w", err)
	}
	return data, true, nil
}

func (f *File) buffer(index int) ([]byte, error) {
	b, err := At(f.Buffers, index, "buffer")
	if err != nil {
		return nil, err
	}
	if f.buffers[index] != nil {
		return f.buffers[index], nil
	}
	data, inline, err := DataURI(b.URI)
	name := fmt.Sprintf("buffer %d", index)
	switch {
	case b.URI == "" && index == 0:
		data = f.chunk
	case b.URI == "":
		err = errors.New("it has no URI")
	case !inline:
		if data, err = f.read(b.URI); err == nil {
			f.held += len(data)
			name += " (" + b.URI + ")"
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if f.held > MaxDecoded {
		return nil, fmt.Errorf("its buffers exceed the limit of %d MiB", MaxDecoded>>20)
	}
	if len(data) < int(b.ByteLength) {
		return nil, fmt.Errorf("%s is truncated: it has %d of %d bytes", name, len(data), b.ByteLength)
	}
	f.buffers[index] = data
	return data, nil
}

// View returns the bytes of a buffer view and its stride.
func (f *File) View(index int) ([]byte, int, error) {
	view, err := At(f.BufferViews, index, "buffer view")
	if err != nil {
		return nil, 0, err
	}
	var data []byte
	if compressed := view.meshopt(); compressed == nil {
		data, err = f.slice(view.Slice)
	} else if data, err = f.meshoptView(compressed); err != nil {
		return nil, 0, fmt.Errorf("the meshopt data of buffer view %d: %w", index, err)
	}
	if _, ok := errors.AsType[rangeError](err); ok {
		err = fmt.Errorf("buffer view %d is %w", index, err)
	}
	return data, int(view.ByteStride), err
}

type rangeError struct{ end, size int }

func (e rangeError) Error() string {
	return fmt.Sprintf("out of range: it ends at byte %d of %d", e.end, e.size)
}

func (f *File) slice(s Slice) ([]byte, error) {
	data, err := f.buffer(int(s.Buffer))
	if err != nil {
		return nil, err
	}
	end := int(s.ByteOffset) + int(s.ByteLength)
	if end > len(data) {
		return nil, rangeError{end, len(data)}
	}
	return data[s.ByteOffset:end], nil
}
