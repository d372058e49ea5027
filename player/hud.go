package player

import (
	"image/color"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/internal/gameview"
)

var (
	plateColor = color.NRGBA{0x14, 0x15, 0x19, 0xe0}
	textColor  = color.NRGBA{0xe2, 0xe5, 0xeb, 0xff}
	faultColor = color.NRGBA{0xf4, 0x73, 0x6f, 0xff}
)

func (s *session) drawHUD() {
	if s.options.NoHUD {
		return
	}
	if s.stage.DrawHUD(hudCanvas{&s.canvas}, gameview.Hints{Keys: "Esc pause"}); s.Paused {
		s.canvas.Rect(mgl64.Vec2{}, s.canvas.Size, 0, color.NRGBA{A: 0x60})
		s.canvas.notice(0.4, 28, textColor, "Paused")
		s.canvas.notice(0.5, 17, textColor, "Esc resumes  ·  F11 full screen  ·  Ctrl+Q quits")
	}
}

// hudCanvas is the [gameview.Canvas] of a window.
type hudCanvas struct{ canvas *Canvas }

func (h hudCanvas) Size() mgl64.Vec2 { return h.canvas.Size }

func (h hudCanvas) Rect(from, to mgl64.Vec2, radius float64, fill color.NRGBA) {
	h.canvas.Rect(from, to.Sub(from), radius, fill)
}

func (h hudCanvas) Text(at mgl64.Vec2, line string, small bool, ink color.NRGBA) {
	h.canvas.Text(at, lineHeight(small), ink, line)
}

func (h hudCanvas) Measure(line string, small bool) mgl64.Vec2 {
	return h.canvas.Measure(lineHeight(small), line)
}

func lineHeight(small bool) float64 {
	if small {
		return 15
	}
	return 17
}

// drawNotices says why the picture stands still, or is not of the scene as it was last saved.
func (s *session) drawNotices() {
	const mostLines = 8
	switch failed := s.loader.failed; {
	case s.waitingForLevel() && !s.options.NoHUD:
		s.canvas.notice(0.5, 22, textColor, "Loading…")
	case failed != nil:
		lines := strings.Split(failed.err.Error(), "\n")
		s.canvas.notice(0.25, 16, faultColor, "The scene goes on as it was, because the saved one cannot be played:\n"+strings.Join(lines[:min(len(lines), mostLines)], "\n"))
	}
}

// notice draws a centred text on a plate, at a share of the window's height.
func (c *Canvas) notice(share, height float64, ink color.NRGBA, text string) {
	margin := mgl64.Vec2{16, 8}
	text = c.wrap(height, c.Size[0]-4*margin[0], text)
	size := c.Measure(height, text)
	at := mgl64.Vec2{(c.Size[0] - size[0]) / 2, max(share*c.Size[1]-size[1]/2, margin[1])}
	c.Rect(at.Sub(margin), size.Add(margin.Mul(2)), 6, plateColor)
	c.Text(at, height, ink, text)
}

// wrap breaks lines between words.
func (c *Canvas) wrap(height, width float64, text string) string {
	var lines []string
	for paragraph := range strings.SplitSeq(text, "\n") {
		line := ""
		for word := range strings.SplitAfterSeq(paragraph, " ") {
			if line != "" && c.Measure(height, line+word)[0] > width {
				lines, line = append(lines, line), ""
			}
			line += word
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}
