package gizmo

import (
	"strconv"
	"strings"
)

// maxTypedLength keeps a held key from making an absurd number.
const maxTypedLength = 12

// typed holds the numbers typed during a drag, one for each axis.
type typed []string

func (t *typed) add(r rune, fields int) {
	if !strings.ContainsRune("0123456789.,- \t\b", r) {
		return
	}
	if len(*t) == 0 {
		if r == '\b' {
			return
		}
		*t = typed{""}
	}
	last := &(*t)[len(*t)-1]
	switch r {
	case '\b':
		if *last == "" {
			*t = (*t)[:len(*t)-1]
		} else if *last = (*last)[:len(*last)-1]; *last == "" && len(*t) == 1 {
			*t = nil
		}
	case ' ', '\t':
		if len(*t) < fields {
			*t = append(*t, "")
		}
	case '-':
		if digits, negative := strings.CutPrefix(*last, "-"); negative {
			*last = digits
		} else {
			*last = "-" + digits
		}
	case '.', ',': // many keypads have a decimal comma
		if !strings.Contains(*last, ".") {
			*last += "."
		}
	default:
		if len(*last) < maxTypedLength {
			*last += string(r)
		}
	}
}

// number returns the nth number, or otherwise while it has no digit.
func (t typed) number(n int, otherwise float64) float64 {
	if n < len(t) {
		if v, err := strconv.ParseFloat(t[n], 64); err == nil {
			return v
		}
	}
	return otherwise
}
