package gltf

import (
	"fmt"
	"math"
	"strconv"
)

// Int is a whole number that is not negative. The specification allows it to be written as 1.0 or 1e3.
type Int int

// UnmarshalJSON implements [encoding/json.Unmarshaler].
func (i *Int) UnmarshalJSON(text []byte) error {
	if string(text) == "null" {
		return nil
	}
	v, err := strconv.ParseFloat(string(text), 64)
	if err != nil || v != math.Trunc(v) || v < 0 || v > math.MaxInt32 {
		return fmt.Errorf("an index, count or offset is %.40s, which is out of range: it must be a whole number from 0 to %d", text, math.MaxInt32)
	}
	*i = Int(v)
	return nil
}

// Index is an Int that may be absent, as the zero value is.
type Index struct {
	Value int
	Set   bool
}

// UnmarshalJSON implements [encoding/json.Unmarshaler].
func (x *Index) UnmarshalJSON(text []byte) error {
	var i Int
	err := i.UnmarshalJSON(text)
	*x = Index{int(i), string(text) != "null"}
	return err
}

// At returns an entry of one of the document's lists, or an error that calls it a noun.
func At[T any](list []T, index int, noun string) (*T, error) {
	if index >= len(list) {
		return nil, fmt.Errorf("%s %d is out of range: there are %d", noun, index, len(list))
	}
	return &list[index], nil
}

// Or returns *value, or the default for an absent one.
func Or[T any](value *T, fallback T) T {
	if value == nil {
		return fallback
	}
	return *value
}
