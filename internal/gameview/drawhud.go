package gameview

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine/sim"
	"github.com/diorama-editor/diorama/render/view"
)

// Canvas is what the HUD is drawn on. Its units are the interface's, counted from the picture's top left corner.
type Canvas interface {
	Size() mgl64.Vec2
	// Rect fills a rectangle whose corners are rounded by a radius.
	Rect(from, to mgl64.Vec2, radius float64, c view.Color)
	// Text draws one line from its top left corner, and Measure returns its size. The type is about 15 high, or 13 when small.
	Text(at mgl64.Vec2, line string, small bool, c view.Color)
	Measure(line string, small bool) mgl64.Vec2
}

// Hints are a host's own words for the first seconds of play.
type Hints struct {
	// Keys follows the list of the player's controls, and NoPlayer shows when there is no player.
	Keys, NoPlayer string
}

const (
	hintSeconds = 10
	margin      = 14
)

var (
	plateColor   = view.Color{R: 0x14, G: 0x15, B: 0x19, A: 204}
	textColor    = view.Color{R: 0xe2, G: 0xe5, B: 0xeb, A: 255}
	dimColor     = view.Color{R: 0xa3, G: 0xaa, B: 0xb8, A: 255}
	keyColor     = view.Color{R: 0x5c, G: 0x9d, B: 0xff, A: 255}
	promptColor  = view.Color{R: 0xf0, G: 0xb4, B: 0x54, A: 255}
	healthColor  = view.Color{R: 0xd9, G: 0x50, B: 0x4c, A: 255}
	staminaColor = view.Color{R: 0x3f, G: 0x9e, B: 0x66, A: 255}
)

func faded(c view.Color, opacity float64) view.Color {
	c.A = uint8(float64(c.A) * mgl64.Clamp(opacity, 0, 1))
	return c
}

// layout places the parts of the HUD on a canvas.
type layout struct {
	Canvas
	size mgl64.Vec2
}

// DrawMessages draws only the texts of triggers and events.
func (v *View) DrawMessages(c Canvas) {
	l, top := layout{c, c.Size()}, 56.0
	for _, message := range v.HUD().Messages {
		top += l.note(top, false, message.Text, textColor, message.Opacity) + 4
	}
}

// DrawHUD draws over the picture of the last [View.Camera]. During a timeline's shot it shows only messages.
func (v *View) DrawHUD(c Canvas, hints Hints) {
	if v.DrawMessages(c); v.cut != 0 {
		return
	}
	l, hud := layout{c, c.Size()}, v.HUD()
	bottom := l.size[1] - margin
	if hud.HasPlayer {
		v.drawHits(l)
		if hud.Hurt > 0 {
			l.border(margin, faded(healthColor, 0.6*hud.Hurt))
		}
		l.meter(0, "Health", hud.Health, hud.MaxHealth, healthColor)
		l.meter(1, "Stamina", hud.Stamina, hud.MaxStamina, staminaColor)
		bottom = l.hotbar(hud.Slots, bottom)
	}
	if middle := l.size.Mul(0.5); v.FirstPerson() {
		l.Rect(middle.Sub(mgl64.Vec2{3, 3}), middle.Add(mgl64.Vec2{3, 3}), 3, plateColor)
		l.Rect(middle.Sub(mgl64.Vec2{2, 2}), middle.Add(mgl64.Vec2{2, 2}), 2, textColor)
	}
	text, color := oneLine(hud.Prompt), promptColor
	for _, offer := range hud.Offers {
		text += fmt.Sprintf("\n[%d]  %s", offer.Slot, oneLine(offer.Text))
	}
	switch {
	case hud.CanAct:
		text = "[E]  " + text
	case text != "" || v.Seconds() > hintSeconds:
	case hud.HasPlayer:
		text, color = strings.TrimSuffix(v.keyHint()+" · "+hints.Keys, " · "), textColor
	default:
		text, color = hints.NoPlayer, textColor
	}
	if text != "" {
		l.note(bottom-6, true, text, color, 1)
	}
}

// drawHits shows health and damage over those whom the player has lately hit.
func (v *View) drawHits(l layout) {
	s := v.game.Sim
	for _, h := range v.feed.hits {
		b, character := s.Body(h.entity), ecs.StoreOf[sim.Character](v.world.ECS).Get(h.entity)
		status, ok := s.Status(h.entity)
		if !ok || character == nil || h.entity == s.Player() {
			continue
		}
		at, inFront := v.shown.Project(v.center(b).Add(mgl64.Vec3{0, float64(b.Half[1]) + 0.2, 0}), l.size)
		if !inFront {
			continue
		}
		const width = 60
		left := at.Sub(mgl64.Vec2{width / 2, 3})
		l.Rect(left.Sub(mgl64.Vec2{1, 1}), left.Add(mgl64.Vec2{width + 1, 7}), 2, plateColor)
		if character.Health > 0 {
			l.Rect(left, left.Add(mgl64.Vec2{width * min(character.Health/status.MaxHealth, 1), 6}), 2, healthColor)
		}
		if age := v.Seconds() - h.at; age < 1 {
			text := fmt.Sprintf("%+.0f", -h.amount)
			l.Text(at.Sub(mgl64.Vec2{l.Measure(text, false)[0] / 2, 24 + 24*age}), text, false, textColor)
		}
	}
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func (l layout) centered(width float64) float64 { return math.Floor((l.size[0] - width) / 2) }

func (l layout) border(width float64, c view.Color) {
	w, h := l.size[0], l.size[1]
	l.Rect(mgl64.Vec2{}, mgl64.Vec2{w, width}, 0, c)
	l.Rect(mgl64.Vec2{0, h - width}, l.size, 0, c)
	l.Rect(mgl64.Vec2{0, width}, mgl64.Vec2{width, h - width}, 0, c)
	l.Rect(mgl64.Vec2{w - width, width}, mgl64.Vec2{w, h - width}, 0, c)
}

// fitting returns how many bytes of a line fit in a width, which is at least one letter's.
func (l layout) fitting(line string, small bool, width float64) int {
	for i := range line {
		if _, size := utf8.DecodeRuneInString(line[i:]); i > 0 && l.Measure(line[:i+size], small)[0] > width {
			return i
		}
	}
	return len(line)
}

// wrap breaks text at its line ends and between words, and within a word that is too long.
func (l layout) wrap(text string, width float64) (lines []string) {
	const maxLines = 24
	for rest := range strings.SplitSeq(strings.TrimSpace(text), "\n") {
		for len(lines) < maxLines && rest != "" && l.Measure(rest, false)[0] > width {
			end := l.fitting(rest, false, width)
			if space := strings.LastIndexByte(rest[:min(end+1, len(rest))], ' '); space > 0 {
				end = space
			}
			lines, rest = append(lines, rest[:end]), strings.TrimLeft(rest[end:], " ")
		}
		if len(lines) == maxLines {
			break
		}
		lines = append(lines, rest)
	}
	return lines
}

// note draws wrapped text on a centred plate below y, or above it, and returns the plate's height.
func (l layout) note(y float64, above bool, text string, c view.Color, opacity float64) float64 {
	lines, pad := l.wrap(text, min(l.size[0]-60, 720)), mgl64.Vec2{12, 6}
	lineHeight := l.Measure("X", false)[1]
	size := mgl64.Vec2{0, lineHeight * float64(len(lines))}
	for _, line := range lines {
		size[0] = max(size[0], l.Measure(line, false)[0])
	}
	height := size[1] + 2*pad[1]
	if above {
		y -= height
	}
	at := mgl64.Vec2{l.centered(size[0]), y + pad[1]}
	l.Rect(at.Sub(pad), at.Add(size).Add(pad), 6, faded(plateColor, opacity))
	for i, line := range lines {
		l.Text(at.Add(mgl64.Vec2{0, lineHeight * float64(i)}), line, false, faded(c, opacity))
	}
	return height
}

func (l layout) meter(row int, label string, value, most float64, c view.Color) {
	if most <= 0 {
		return
	}
	text := fmt.Sprintf("%s %.0f", label, math.Ceil(value))
	size := mgl64.Vec2{min(180, l.size[0]/4), l.Measure(text, true)[1] + 6}
	at := mgl64.Vec2{margin, margin + float64(row)*(size[1]+4)}
	l.Rect(at, at.Add(size), 4, plateColor)
	if value > 0 {
		l.Rect(at, at.Add(mgl64.Vec2{size[0] * min(value/most, 1), size[1]}), 4, c)
	}
	l.Text(at.Add(mgl64.Vec2{8, 3}), text, true, view.Color{R: 255, G: 255, B: 255, A: 255})
}

// hotbar draws the slots that hold something, in rows from the bottom, and returns the height above them.
func (l layout) hotbar(slots []sim.Stack, bottom float64) float64 {
	const maxRows, pad = 2, 6
	var filled []int
	for i, stack := range slots {
		if stack.Item != nil {
			filled = append(filled, i)
		}
	}
	line := l.Measure("X", true)[1]
	size := mgl64.Vec2{84, 2*line + 2*pad + 2}
	perRow := max(int((l.size[0]-2*margin)/(size[0]+pad)), 1)
	for row := 0; row < maxRows && len(filled) > 0; row++ {
		n := min(len(filled), perRow)
		at := mgl64.Vec2{l.centered(float64(n)*(size[0]+pad) - pad), bottom - size[1]}
		for _, i := range filled[:n] {
			title, count := oneLine(slots[i].Item.Title), "×"+strconv.Itoa(slots[i].Count)
			if room := size[0] - 2*pad; l.Measure(title, true)[0] > room {
				title = title[:l.fitting(title, true, room-l.Measure("…", true)[0])] + "…"
			}
			l.Rect(at, at.Add(size), 6, plateColor)
			l.Text(at.Add(mgl64.Vec2{pad, pad}), title, true, textColor)
			l.Text(at.Add(size).Sub(mgl64.Vec2{pad + l.Measure(count, true)[0], pad + line}), count, true, dimColor)
			if i < HotbarSlots && slots[i].Item.Heals > 0 {
				l.Text(at.Add(mgl64.Vec2{pad, size[1] - pad - line}), "["+strconv.Itoa(i+1)+"]", true, keyColor)
			}
			at[0] += size[0] + pad
		}
		filled, bottom = filled[n:], bottom-size[1]-pad
	}
	return bottom
}
