package kit

import (
	"fmt"
	"sort"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/AllenDang/cimgui-go/imgui"
)

// Label makes a user's text fit to be a widget's label: ## in it is shown, not taken for an id.
// Append "##id" to the result, or push an id, where two labels may be equal.
func Label(text string) string {
	return strings.ReplaceAll(OneLine(text), "#", "#"+string(zeroWidthSpace))
}

// OneLine shows line breaks and other control characters as spaces.
func OneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// Text shows text exactly as given.
func Text(text string) { imgui.TextUnformatted(text) }

// Colored shows text in a colour.
func Colored(c Color, text string) {
	imgui.PushStyleColorU32(imgui.ColText, c.U32())
	imgui.TextUnformatted(text)
	imgui.PopStyleColor()
}

// Dim shows secondary text.
func Dim(text string) { Colored(ColorDim, text) }

// Styled shows text in a font and a colour.
func Styled(f Font, c Color, text string) {
	PushFont(f)
	Colored(c, text)
	imgui.PopFont()
}

// Wrapped shows text in a colour, wrapped at the window's edge.
func Wrapped(c Color, text string) {
	imgui.PushTextWrapPos()
	Colored(c, text)
	imgui.PopTextWrapPos()
}

// Tooltip explains the last item, enabled or not, when the pointer rests on it.
func Tooltip(text string) {
	if text == "" || !imgui.IsItemHoveredV(imgui.HoveredFlagsForTooltip) {
		return
	}
	ShowTooltip(text)
}

// ShowTooltip shows a tooltip now.
func ShowTooltip(text string) {
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, V(Px(8), Px(6)))
	imgui.PushStyleVarFloat(imgui.StyleVarAlpha, 1)
	if imgui.BeginTooltip() {
		imgui.PushTextWrapPosV(Px(380))
		Colored(ColorText, text)
		imgui.PopTextWrapPos()
		imgui.EndTooltip()
	}
	imgui.PopStyleVarV(2)
}

// TextWidth measures text in the current font.
func TextWidth(text string) float32 { return imgui.CalcTextSizeV(text, false, -1).X }

// longestLine is more characters than any row shows.
const longestLine = 1024

// Fit shortens a name to one line no wider than width. The ellipsis goes in the
// middle, since names that share a prefix are told apart by their ends.
func Fit(text string, width float32) string {
	if len(text) > longestLine {
		text = strings.ToValidUTF8(text[:longestLine/2]+"…"+text[len(text)-longestLine/2:], "")
	}
	return shorten(text, width, func(runes []rune, keep int) string {
		head := keep / 3
		return string(runes[:head]) + "…" + string(runes[len(runes)-(keep-head):])
	})
}

// FitSentence is Fit for prose, which is cut at its end.
func FitSentence(text string, width float32) string {
	return shorten(text[:min(len(text), longestLine)], width, func(runes []rune, keep int) string { return string(runes[:keep]) + "…" })
}

// shorten finds the most characters that cut can keep.
func shorten(text string, width float32, cut func(runes []rune, keep int) string) string {
	if text = OneLine(text); TextWidth(text) <= width {
		return text
	}
	runes := []rune(text)
	return cut(runes, sort.Search(len(runes), func(keep int) bool { return TextWidth(cut(runes, keep+1)) > width }))
}

// DrawText paints text into the current window without making an item. It fades when disabled.
func DrawText(at imgui.Vec2, c Color, text string) {
	imgui.WindowDrawList().AddTextVec2(V(round(at.X), round(at.Y)), imgui.ColorU32U32(c.U32()), text)
}

// Title turns a name such as "rigid_body" into "Rigid Body".
func Title(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return r == '_' || r == ' ' })
	for i, word := range words {
		first, size := utf8.DecodeRuneInString(word)
		words[i] = string(unicode.ToUpper(first)) + word[size:]
	}
	return strings.Join(words, " ")
}

// Thousands writes a count with separators: 1,000,000.
func Thousands(n int) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Count writes "1 entity" or "2,000 entities".
func Count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return Thousands(n) + " " + many
}

// ByteSize writes a size such as "1.2 MB".
func ByteSize(bytes int64) string {
	size, units := float64(bytes), []string{"B", "kB", "MB", "GB", "TB"}
	for size >= 1000 && len(units) > 1 {
		size, units = size/1000, units[1:]
	}
	if size < 10 && units[0] != "B" {
		return fmt.Sprintf("%.1f %s", size, units[0])
	}
	return fmt.Sprintf("%.0f %s", size, units[0])
}
