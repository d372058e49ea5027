package terrain

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/diorama-editor/diorama/internal/asset/catalog"
)

// The endings of a terrain's files, and the text of the one that names its folder.
const (
	HeaderSuffix = ".terrain"
	TileSuffix   = catalog.TileSuffix
	Header       = "# This folder holds the tiles of a terrain. Move it as a whole.\ndiorama: 1\n"
)

const (
	tileBits    = 6
	tileSide    = 1 << tileBits
	tileSamples = tileSide * tileSide

	// MaxTileSize bounds a tile's file, with room for conflicts.
	MaxTileSize = 4 << 20

	firstLine      = "diorama tile 1"
	conflictPrefix = "conflict "
	// magic starts a tile's content, which no file's text can.
	magic       = "\x00til"
	contentSize = len(magic) + 4*tileSamples
)

// Sheet is one of the grids of samples that a terrain has. Each sample is 32 bits, and zero until it is changed.
type Sheet uint8

const (
	// Heights are signed, in tenths of a millimetre.
	Heights Sheet = iota
	// Paint has a byte each for the weights of layers 2 to 4. The first layer has what is left of 255.
	Paint
	// Plants has a byte each for the densities of the first four plants, and the next sheet for the others.
	Plants
	sheets = Plants + MaxPlants/4
)

var sheetNames = [sheets]string{"height", "paint", "plants1", "plants2"}

// Key says which tile one is. Tile 0, 0 starts at the terrain's middle.
type Key struct {
	Sheet Sheet
	X, Z  int
}

// Name is that of the tile's file.
func (k Key) Name() string {
	return fmt.Sprintf("%s_%d_%d%s", sheetNames[k.Sheet], k.X, k.Z, TileSuffix)
}

// ParseName is the reverse of [Key.Name].
func ParseName(name string) (k Key, ok bool) {
	words := strings.Split(strings.TrimSuffix(name, TileSuffix), "_")
	sheet := slices.Index(sheetNames[:], words[0])
	if len(words) != 3 || sheet < 0 {
		return k, false
	}
	k.Sheet = Sheet(sheet)
	k.X, _ = strconv.Atoi(words[1]) // a name that is not a key's own fails below
	k.Z, _ = strconv.Atoi(words[2])
	return k, k.Name() == name && max(k.X, -k.X, k.Z, -k.Z) <= MaxHeights/tileSide
}

// Tile is 64 rows of 64 samples, along X first. One that is in use never changes.
type Tile [tileSamples]uint32

var blank Tile

// A tile has two forms. Its file is text with a line for each row that is not all
// zero, so that a stroke changes few lines. Its content, which the editor's steps
// patch, has each sample at a fixed place. In both, the conflicts that a merge has
// left follow as lines of text.

// Content returns the tile in the form that is edited, keeping the conflicts of an earlier content, which may be nil.
func (t *Tile) Content(earlier []byte) []byte {
	content := append(make([]byte, 0, contentSize), magic...)
	for _, sample := range t {
		content = binary.LittleEndian.AppendUint32(content, sample)
	}
	return append(content, earlier[min(contentSize, len(earlier)):]...)
}

// parse reads either form, and returns the lines of its conflicts. No data is a blank tile.
func parse(data []byte) (t *Tile, conflicts []string, err error) {
	t = new(Tile)
	if bytes.HasPrefix(data, []byte(magic)) && len(data) >= contentSize {
		for i := range t {
			t[i] = binary.LittleEndian.Uint32(data[len(magic)+4*i:])
		}
		for line := range strings.Lines(string(data[contentSize:])) {
			conflicts = append(conflicts, strings.TrimSpace(line))
		}
		return t, conflicts, nil
	}
	if len(data) > MaxTileSize {
		return nil, nil, fmt.Errorf("line 1: it is larger than a tile can be, %d MiB", MaxTileSize>>20)
	}
	number, seen := 0, [tileSide]bool{}
	for line := range strings.Lines(strings.TrimPrefix(string(data), "\ufeff")) {
		switch number, line = number+1, strings.TrimSpace(line); {
		case number == 1 && line != firstLine:
			err = fmt.Errorf("it does not start with %q; it is no tile, or one of a later Diorama", firstLine)
		case number == 1 || line == "":
		case strings.HasPrefix(line, conflictPrefix):
			_, err = parseConflict(line)
			conflicts = append(conflicts, line)
		case strings.HasPrefix(line, "<<<<<<<"):
			err = errors.New("it has git's conflict markers; run diorama install-merge-driver and merge again")
		default:
			err = t.parseRow(line, &seen)
		}
		if err != nil {
			return nil, nil, fmt.Errorf("line %d: %w", number, err)
		}
	}
	return t, conflicts, nil
}

func (t *Tile) parseRow(line string, seen *[tileSide]bool) error {
	word, samples, _ := strings.Cut(line, " ")
	row, err := strconv.Atoi(word)
	if err != nil || row < 0 || row >= tileSide || seen[row] {
		return fmt.Errorf("%.20q is not the number of a further row, from 0 to %d", word, tileSide-1)
	}
	seen[row] = true
	packed, err := base64.RawStdEncoding.DecodeString(samples)
	if rest, ok := unpack(packed, t[row*tileSide:][:tileSide]); err != nil || !ok || len(rest) > 0 {
		return fmt.Errorf("row %d does not hold %d samples", row, tileSide)
	}
	return nil
}

// pack appends each sample's difference from the one before, which is small on smooth ground.
func pack(out []byte, samples []uint32) []byte {
	var last uint32
	for _, sample := range samples {
		out, last = binary.AppendVarint(out, int64(int32(sample-last))), sample
	}
	return out
}

func unpack(packed []byte, samples []uint32) (rest []byte, ok bool) {
	var last uint32
	for i := range samples {
		difference, size := binary.Varint(packed)
		if size <= 0 {
			return nil, false
		}
		last += uint32(difference)
		samples[i], packed = last, packed[size:]
	}
	return packed, true
}

func appendLines(out []byte, lines []string) []byte {
	for _, line := range lines {
		out = append(append(out, line...), '\n')
	}
	return out
}

// Decode returns the content of a tile's file. That of no file is a blank tile.
func Decode(file []byte) ([]byte, error) {
	t, conflicts, err := parse(file)
	if err != nil {
		return nil, err
	}
	return appendLines(t.Content(nil), conflicts), nil
}

// Encode returns the file of a tile's content, or nil for a blank tile, which needs none.
func Encode(content []byte) ([]byte, error) {
	t, conflicts, err := parse(content)
	if err != nil || *t == blank && len(conflicts) == 0 {
		return nil, err
	}
	return t.file(conflicts), nil
}

func (t *Tile) file(conflicts []string) []byte {
	file := []byte(firstLine + "\n")
	var packed []byte
	for row := range tileSide {
		if samples := t[row*tileSide:][:tileSide]; !slices.Equal(samples, blank[:tileSide]) {
			packed = pack(packed[:0], samples)
			file = append(base64.RawStdEncoding.AppendEncode(append(strconv.AppendInt(file, int64(row), 10), ' '), packed), '\n')
		}
	}
	return appendLines(file, conflicts)
}
