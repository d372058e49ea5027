// Icon writes the logo to standard output as a Windows icon file.
package main

import (
	"bytes"
	"encoding/binary"
	"image/png"
	"log"
	"os"

	"github.com/diorama-editor/diorama/internal/base/logo"
)

type header struct{ Reserved, Type, Count uint16 }

type entry struct {
	Width, Height, Colors, Reserved uint8 // a side of 256 is written as 0
	Planes, Bits                    uint16
	Size, Offset                    uint32
}

func main() {
	images := logo.Images()
	head, entries := header{Type: 1, Count: uint16(len(images))}, make([]entry, len(images))
	var pictures bytes.Buffer
	for i, img := range images {
		side, start := uint8(img.Bounds().Dx()), pictures.Len()
		if err := png.Encode(&pictures, img); err != nil {
			log.Fatal(err)
		}
		entries[i] = entry{
			Width: side, Height: side, Planes: 1, Bits: 32,
			Size: uint32(pictures.Len() - start), Offset: uint32(binary.Size(head) + binary.Size(entries) + start),
		}
	}
	for _, part := range []any{head, entries, pictures.Bytes()} {
		if err := binary.Write(os.Stdout, binary.LittleEndian, part); err != nil {
			log.Fatal(err)
		}
	}
}
