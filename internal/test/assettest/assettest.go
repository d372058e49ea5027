// Package assettest makes small asset files for tests.
package assettest

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Dir is a temporary folder whose methods take slash-separated paths and fail the test on an error.
type Dir struct {
	t    testing.TB
	Root string
}

// NewDir returns an empty folder.
func NewDir(t testing.TB) *Dir { return &Dir{t, t.TempDir()} }

func (d *Dir) check(err error) {
	if d.t.Helper(); err != nil {
		d.t.Fatal(err)
	}
}

// Path returns a file's absolute path.
func (d *Dir) Path(name string) string { return filepath.Join(d.Root, filepath.FromSlash(name)) }

// Write writes a file in place, with its folders.
func (d *Dir) Write(name string, data []byte) {
	d.t.Helper()
	d.check(os.MkdirAll(filepath.Dir(d.Path(name)), 0o777))
	d.check(os.WriteFile(d.Path(name), data, 0o666))
}

// WriteText is Write for text.
func (d *Dir) WriteText(name, text string) {
	d.t.Helper()
	d.Write(name, []byte(text))
}

// Read returns a file's content.
func (d *Dir) Read(name string) []byte {
	d.t.Helper()
	data, err := os.ReadFile(d.Path(name))
	d.check(err)
	return data
}

// Move renames a file or folder.
func (d *Dir) Move(from, to string) {
	d.t.Helper()
	d.check(os.MkdirAll(filepath.Dir(d.Path(to)), 0o777))
	d.check(os.Rename(d.Path(from), d.Path(to)))
}

// Remove deletes a file or folder.
func (d *Dir) Remove(name string) {
	d.t.Helper()
	d.check(os.RemoveAll(d.Path(name)))
}

// Has reports whether a file or folder exists.
func (d *Dir) Has(name string) bool {
	_, err := os.Stat(d.Path(name))
	return err == nil
}

// PNG returns an opaque image of 2 by 2 whose red is given.
func PNG(red uint8) []byte {
	img := image.NewNRGBA(image.Rect(0, 0, 2, 2))
	img.Pix = bytes.Repeat([]byte{red, 7, 200, 255}, 4)
	var out bytes.Buffer
	if err := png.Encode(&out, img); err != nil {
		panic(err)
	}
	return out.Bytes()
}

// Bytes packs numbers, and slices of them, in little-endian order.
func Bytes(values ...any) (data []byte) {
	for _, value := range values {
		var err error
		if data, err = binary.Append(data, binary.LittleEndian, value); err != nil {
			panic(err)
		}
	}
	return data
}

// DataURI returns the URI that holds data.
func DataURI(data []byte) string {
	return "data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(data)
}

// GLB packs JSON and a buffer.
func GLB(text string, buffer []byte) []byte {
	text += strings.Repeat(" ", -len(text)&3)
	return Bytes([]byte("glTF"), uint32(2), uint32(28+len(text)+len(buffer)),
		uint32(len(text)), []byte("JSON"+text), uint32(len(buffer)), []byte("BIN\x00"), buffer)
}

// Corners returns the buffer of a triangle that is size wide and 1 tall.
func Corners(size float32) []byte { return Bytes([]float32{0, 0, 0, size, 0, 0, 0, 1, 0}) }

// GLTF returns the JSON of a triangle with the material "Paint". Either URI may be empty.
func GLTF(bufferURI, imageURI string) string {
	material := `"materials":[{"name":"Paint"}]`
	if imageURI != "" {
		material = fmt.Sprintf(`"materials":[{"name":"Paint","pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}],
"textures":[{"source":0}],"images":[{"uri":%q}]`, imageURI)
	}
	return fmt.Sprintf(`{"asset":{"version":"2.0"},"nodes":[{"name":"Triangle","mesh":0}],
"meshes":[{"primitives":[{"attributes":{"POSITION":0},"material":0}]}],%s,
"accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"}],
"bufferViews":[{"buffer":0,"byteLength":36}],"buffers":[{"uri":%q,"byteLength":36}]}`, material, bufferURI)
}

// Triangle returns a GLB of one triangle that is size wide.
func Triangle(size float32) []byte { return GLB(GLTF("", ""), Corners(size)) }
