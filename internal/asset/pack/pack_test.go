package pack

import (
	"bytes"
	"reflect"
	"slices"
	"testing"
)

type sample struct {
	Name          string
	Points        [][3]float32
	Sets          [2][]uint16
	Bytes         []byte
	First, Second *sample
	Children      []sample
	Flag          bool
}

func TestRoundTripAndDamage(t *testing.T) {
	shared := &sample{Name: "宝箱", Flag: true}
	want := &sample{Points: [][3]float32{{1, 2, 3}}, Sets: [2][]uint16{1: {7}}, Bytes: []byte("x"), First: shared, Children: []sample{{Second: shared}}}
	data := Marshal(want)
	got, err := Unmarshal[sample](data)
	if err != nil || !reflect.DeepEqual(got, want) || got.First != got.Children[0].Second {
		t.Fatalf("got %+v, %v", got, err)
	}
	for i := range data {
		data[i] ^= 0x10
		_, flipped := Unmarshal[sample](data)
		data[i] ^= 0x10
		if _, cut := Unmarshal[sample](data[:i]); flipped == nil || cut == nil {
			t.Fatalf("damage at byte %d went unnoticed", i)
		}
	}
}

func TestLargeSlicesKeepTheirPlaces(t *testing.T) {
	want := [][]byte{{1}, bytes.Repeat([]byte{2}, largeSlice), bytes.Repeat([]byte{3}, largeSlice), {4}}
	if got, err := Unmarshal[[][]byte](Marshal(&want)); err != nil || !slices.EqualFunc(*got, want, bytes.Equal) {
		t.Errorf("they come back changed: %v", err)
	}
}
