package yamltext

import (
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"
)

// yaml.v3 refuses two things that other programs write: the directive %YAML 1.2, and JSON's pairs of
// \u escapes for one character. It is given stand-ins of the same length, so that offsets hold.

var (
	versionDirective = regexp.MustCompile(`(?m)^(%YAML[ \t]+1\.)2\b`)
	surrogatePair    = regexp.MustCompile(`\\\\|\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}`)
)

// The stand-in for a pair, as written and as read in double quotes. Unicode sets these two aside for such uses.
const (
	pairWritten = `\uFDD0\uFDD1`
	pairRead    = "\uFDD0\uFDD1"
)

func withStandIns(text string) string {
	if strings.Contains(text, "%YAML") {
		if at := versionDirective.FindStringSubmatchIndex(text); at != nil && onlyComments(text[:at[0]]) {
			text = text[:at[3]] + "1" + text[at[1]:]
		}
	}
	if !strings.Contains(text, `\ud`) && !strings.Contains(text, `\uD`) {
		return text
	}
	return surrogatePair.ReplaceAllStringFunc(text, func(found string) string {
		if found == `\\` {
			return found
		}
		return pairWritten
	})
}

// withoutStandIns puts the pairs of a scalar's source back into its value.
func withoutStandIns(value, source string) string {
	standIn := pairRead
	if !strings.Contains(value, standIn) {
		if standIn = pairWritten; !strings.Contains(value, standIn) {
			return value
		}
	}
	var out strings.Builder
	for _, pair := range surrogatePair.FindAllString(source, -1) {
		before, after, found := strings.Cut(value, standIn)
		if pair == `\\` || !found {
			continue
		}
		if standIn == pairRead {
			high, _ := strconv.ParseUint(pair[2:6], 16, 16)
			low, _ := strconv.ParseUint(pair[8:], 16, 16)
			pair = string(utf16.DecodeRune(rune(high), rune(low)))
		}
		out.WriteString(before + pair)
		value = after
	}
	return out.String() + value
}
