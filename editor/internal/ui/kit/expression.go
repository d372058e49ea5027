package kit

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
)

const maxExpression = 256

// ParseNumber reads what a user typed into a number field, and returns the new value as a function of the old.
// It takes arithmetic with + - * / ^ ( ) and pi, a decimal comma, a trailing unit,
// and the prefixes += -= *= /= that change the old value.
func ParseNumber(text, unit string) (func(old float64) float64, error) {
	if len(text) > maxExpression {
		return nil, fmt.Errorf("a number field takes at most %d characters", maxExpression)
	}
	rest := strings.TrimSuffix(strings.TrimSpace(text), unit)
	rest = strings.NewReplacer(",", ".", "−", "-", "×", "*", "°", "").Replace(rest)
	operator := byte(0)
	if len(rest) > 1 && rest[1] == '=' && strings.IndexByte("+-*/", rest[0]) >= 0 {
		operator, rest = rest[0], rest[2:]
	}
	p := expression{rest: rest}
	value := p.sum()
	switch {
	case p.err != nil:
	case p.peek() != 0:
		p.err = fmt.Errorf("unexpected %q", p.rest)
	case math.IsNaN(value) || math.IsInf(value, 0) || operator == '/' && value == 0:
		p.err = errors.New("the result is not finite")
	}
	if p.err != nil {
		return nil, fmt.Errorf("%q is not a number: %w", text, p.err)
	}
	if _, err := strconv.ParseFloat(strings.TrimSpace(rest), 64); err != nil {
		value = tidy(value)
	}
	return func(old float64) float64 {
		switch operator {
		case '+':
			return tidy(old + value)
		case '-':
			return tidy(old - value)
		case '*':
			return tidy(old * value)
		case '/':
			return tidy(old / value)
		}
		return value
	}, nil
}

// tidy drops the binary noise of a computed value, so that 0.1+0.2 is saved as 0.3.
func tidy(v float64) float64 {
	short, err := strconv.ParseFloat(strconv.FormatFloat(v, 'g', 12, 64), 64)
	if err != nil {
		return v
	}
	return short + 0 // never -0
}

type expression struct {
	rest string
	err  error
}

func (p *expression) peek() byte {
	if p.rest = strings.TrimLeftFunc(p.rest, unicode.IsSpace); p.rest == "" || p.err != nil {
		return 0
	}
	return p.rest[0]
}

func (p *expression) take(c byte) bool {
	if p.peek() != c {
		return false
	}
	p.rest = p.rest[1:]
	return true
}

func (p *expression) sum() float64 {
	v := p.product()
	for {
		switch {
		case p.take('+'):
			v += p.product()
		case p.take('-'):
			v -= p.product()
		default:
			return v
		}
	}
}

func (p *expression) product() float64 {
	v := p.power()
	for {
		switch {
		case p.take('*'):
			v *= p.power()
		case p.take('/'):
			v /= p.power()
		default:
			return v
		}
	}
}

func (p *expression) power() float64 {
	switch {
	case p.take('-'):
		return -p.power()
	case p.take('+'):
		return p.power()
	}
	v := p.atom()
	if p.take('^') {
		return math.Pow(v, p.power())
	}
	return v
}

func (p *expression) atom() float64 {
	if p.take('(') {
		v := p.sum()
		if !p.take(')') && p.err == nil {
			p.err = errors.New("a bracket is not closed")
		}
		return v
	}
	if rest, ok := strings.CutPrefix(p.rest, "pi"); ok {
		p.rest = rest
		return math.Pi
	}
	end := 0
	for ; end < len(p.rest); end++ {
		c := p.rest[end]
		exponentSign := (c == '-' || c == '+') && end > 0 && p.rest[end-1]|0x20 == 'e'
		if !exponentSign && strings.IndexByte("0123456789.eE", c) < 0 {
			break
		}
	}
	v, err := strconv.ParseFloat(p.rest[:end], 64)
	switch {
	case err == nil || p.err != nil:
	case p.rest == "":
		p.err = errors.New("a value is missing")
	default:
		p.err = fmt.Errorf("cannot read %q", p.rest)
	}
	p.rest = p.rest[end:]
	return v
}
