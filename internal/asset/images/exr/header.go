package exr

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

const maxChannels = 1024

// The types of a channel's samples.
const (
	typeUint = iota
	typeHalf
	typeFloat
)

type channel struct {
	name    string
	kind    int
	linear  bool  // perceptually linear, which lossy compression takes into account
	targets []int // which of red, green and blue it fills
}

func (c *channel) size() int {
	if c.kind == typeHalf {
		return 2
	}
	return 4
}

// header describes the first part of a file.
type header struct {
	channels              []channel
	compression           int
	top, width, height    int
	tileWidth, tileHeight int // zero in a file of scan lines
	multipart             bool
	offsets               []byte // the table of chunks, and all that follows it
}

// cursor reads from the front of data, and gives zeros once that has run out.
type cursor struct {
	data []byte
	err  error
}

func (c *cursor) take(n int) []byte {
	if n < 0 || n > len(c.data) {
		c.data, c.err = nil, io.ErrUnexpectedEOF
		return nil
	}
	taken := c.data[:n]
	c.data = c.data[n:]
	return taken
}

func (c *cursor) uint(size int) int {
	var word [8]byte
	copy(word[:], c.take(size))
	return int(binary.LittleEndian.Uint64(word[:]))
}

func (c *cursor) int32() int { return int(int32(c.uint(4))) }

func (c *cursor) text() string {
	text := string(c.take(bytes.IndexByte(c.data, 0)))
	c.take(1)
	return text
}

// attributes reads one part's header.
func (c *cursor) attributes() map[string]*cursor {
	all := map[string]*cursor{}
	for name := c.text(); name != ""; name = c.text() {
		c.text() // its type, which the name implies
		all[name] = &cursor{data: c.take(c.int32())}
	}
	return all
}

func readHeader(data []byte) (*header, error) {
	const deep, multipart = 0x800, 0x1000
	file := cursor{data: data}
	file.take(4)
	version := file.uint(4)
	h, attributes := &header{multipart: version&multipart != 0}, file.attributes()
	for more := h.multipart; more; {
		more = len(file.attributes()) > 0
	}
	channels, compression, window, kind := attributes["channels"], attributes["compression"], attributes["dataWindow"], attributes["type"]
	switch {
	case file.err != nil:
		return nil, file.err
	case channels == nil || compression == nil || window == nil:
		return nil, errors.New("its header lacks the channels, the compression or the data window")
	case version&deep != 0 || kind != nil && bytes.HasPrefix(kind.data, []byte("deep")):
		return nil, errors.New("deep images are not supported")
	}
	h.compression, h.offsets = compression.uint(1), file.data
	left, top, right, bottom := window.int32(), window.int32(), window.int32(), window.int32()
	h.top, h.width, h.height = top, right-left+1, bottom-top+1
	if tiles := attributes["tiles"]; tiles != nil && (version&0x200 != 0 || kind != nil && string(kind.data) == "tiledimage") {
		if h.tileWidth, h.tileHeight = tiles.int32(), tiles.int32(); h.tileWidth <= 0 || h.tileHeight <= 0 {
			return nil, errors.New("its tiles have no size")
		}
	}
	return h, errors.Join(h.readChannels(channels), window.err)
}

func (h *header) readChannels(list *cursor) error {
	for name := list.text(); name != ""; name = list.text() {
		c := channel{name: name, kind: list.uint(4), linear: list.uint(4)&0xff != 0}
		switch across, down := list.int32(), list.int32(); {
		case list.err != nil:
		case c.kind > typeFloat:
			return fmt.Errorf("the channel %.40q has the unknown type %d", name, c.kind)
		case across != 1 || down != 1:
			return fmt.Errorf("the channel %.40q is subsampled, which is not supported; save it as RGB", name)
		case len(h.channels) == maxChannels:
			return fmt.Errorf("it has more than the limit of %d channels", maxChannels)
		}
		h.channels = append(h.channels, c)
	}
	if list.err == nil && len(h.channels) == 0 {
		return errors.New("it has no channels")
	}
	if list.err == nil {
		h.chooseChannels()
	}
	return list.err
}

// chooseChannels takes the plain R, G and B, else those of Blender's combined pass or of any layer, else a grey.
func (h *header) chooseChannels() {
	find := func(name string) int {
		return slices.IndexFunc(h.channels, func(c channel) bool { return strings.EqualFold(c.name, name) })
	}
	layers := []string{""}
	for _, c := range h.channels {
		if layer, ok := strings.CutSuffix(c.name, ".R"); ok && strings.HasSuffix(layer, "Combined") {
			layers = slices.Insert(layers, 1, layer+".")
		} else if ok {
			layers = append(layers, layer+".")
		}
	}
	for _, layer := range layers {
		if found := []int{find(layer + "R"), find(layer + "G"), find(layer + "B")}; found[0] >= 0 && found[1] >= 0 {
			for target, index := range found {
				if index >= 0 {
					h.channels[index].targets = []int{target}
				}
			}
			return
		}
	}
	// Channels are sorted by name, so an alpha comes first.
	grey := find("Y")
	if grey < 0 {
		grey = len(h.channels) - 1
	}
	h.channels[grey].targets = []int{0, 1, 2}
}
