package flipbook

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

const (
	gutter        = 2
	captionHeight = 20
	captionSize   = 13
)

// Sheet lays cells out on a grid, each with a caption under it.
type Sheet struct {
	Image   *image.NRGBA
	columns int
	cell    image.Point
	face    font.Face
}

// NewSheet makes a sheet of the given size for a number of cells, which it keeps as near to square as it can.
func NewSheet(size image.Point, cells int) (*Sheet, error) {
	s := &Sheet{}
	for columns := 1; columns <= cells; columns++ {
		rows := (cells + columns - 1) / columns
		cell := image.Pt((size.X-gutter)/columns-gutter, (size.Y-gutter)/rows-gutter-captionHeight)
		if min(cell.X, cell.Y) > min(s.cell.X, s.cell.Y) {
			s.columns, s.cell = columns, cell
		}
	}
	if min(s.cell.X, s.cell.Y) < 16 {
		return nil, fmt.Errorf("%dx%d is too small for a sheet of %d pictures", size.X, size.Y, cells)
	}
	typeface, err := opentype.Parse(goregular.TTF)
	if err != nil {
		return nil, err
	}
	if s.face, err = opentype.NewFace(typeface, &opentype.FaceOptions{Size: captionSize, DPI: 72, Hinting: font.HintingFull}); err != nil {
		return nil, err
	}
	s.Image = image.NewNRGBA(image.Rectangle{Max: size})
	draw.Draw(s.Image, s.Image.Bounds(), image.NewUniform(color.NRGBA{0x1b, 0x1d, 0x22, 0xff}), image.Point{}, draw.Src)
	return s, nil
}

// CellSize is the size of the picture that [Sheet.Set] takes.
func (s *Sheet) CellSize() image.Point { return s.cell }

// Set fills a cell. A caption too long for it loses its middle.
func (s *Sheet) Set(index int, picture image.Image, caption string) {
	origin := image.Pt(gutter+index%s.columns*(s.cell.X+gutter), gutter+index/s.columns*(s.cell.Y+gutter+captionHeight))
	draw.Draw(s.Image, image.Rectangle{origin, origin.Add(s.cell)}, picture, picture.Bounds().Min, draw.Src)

	pen := font.Drawer{Dst: s.Image, Src: image.NewUniform(color.NRGBA{0xdd, 0xe1, 0xe8, 0xff}), Face: s.face}
	letters := []rune(caption)
	for keep := min(len(letters)/2, s.cell.X); keep > 0 && pen.MeasureString(caption).Ceil() > s.cell.X; keep-- {
		caption = string(letters[:keep-1]) + "…" + string(letters[len(letters)-keep+1:])
	}
	pen.Dot = fixed.P(origin.X+(s.cell.X-pen.MeasureString(caption).Ceil())/2, origin.Y+s.cell.Y+captionSize+2)
	pen.DrawString(caption)
}
