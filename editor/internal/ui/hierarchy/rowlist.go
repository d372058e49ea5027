package hierarchy

import (
	"slices"

	"github.com/diorama-editor/diorama/ecs"
)

const blockSize = 1024

type row struct {
	entity ecs.Entity
	depth  int32
	// node is zero in an entity's own row, and else one more than the index of a node of its model.
	node         int32
	branch, open bool // of a node
}

type block struct{ rows []row }

// rowList is a sequence of rows in blocks, so that finding, inserting or removing one
// among a million touches about a thousand blocks and rows.
type rowList struct {
	blocks []*block
	// home is the block of each entity's row, by entity index.
	home []*block
	len  int
}

// locate finds a position: its block's number, and the offset in it. The end of the list is past the last block.
func (l *rowList) locate(position int) (number, offset int) {
	for number < len(l.blocks) && position >= len(l.blocks[number].rows) {
		position -= len(l.blocks[number].rows)
		number++
	}
	return number, position
}

// from yields the rows from a position on.
func (l *rowList) from(position int) func(yield func(int, row) bool) {
	return func(yield func(int, row) bool) {
		number, offset := l.locate(position)
		for _, b := range l.blocks[number:] {
			for _, r := range b.rows[offset:] {
				if !yield(position, r) {
					return
				}
				position++
			}
			offset = 0
		}
	}
}

func (l *rowList) at(position int) row {
	number, offset := l.locate(position)
	return l.blocks[number].rows[offset]
}

func (l *rowList) has(index uint32) bool { return int(index) < len(l.home) && l.home[index] != nil }

// find returns the position of the row of the entity with that index, or -1.
func (l *rowList) find(index uint32) int {
	if !l.has(index) {
		return -1
	}
	home := l.home[index]
	position := slices.IndexFunc(home.rows, func(r row) bool { return r.entity.Index() == index && r.node == 0 })
	for _, b := range l.blocks {
		if b == home {
			break
		}
		position += len(b.rows)
	}
	return position
}

func (l *rowList) insert(position int, rows []row) {
	if len(rows) == 0 {
		return
	}
	number, offset := l.locate(position)
	if number == len(l.blocks) {
		if number == 0 {
			l.blocks = append(l.blocks, &block{})
		}
		number = len(l.blocks) - 1
		offset = len(l.blocks[number].rows)
	}
	b := l.blocks[number]
	b.rows = slices.Insert(b.rows, offset, rows...)
	l.len += len(rows)
	l.settle(b, rows)
	if len(b.rows) <= 2*blockSize {
		return
	}
	var pieces []*block
	for chunk := range slices.Chunk(b.rows, blockSize) {
		piece := &block{rows: chunk}
		l.settle(piece, chunk)
		pieces = append(pieces, piece)
	}
	l.blocks = slices.Replace(l.blocks, number, number+1, pieces...)
}

func (l *rowList) settle(b *block, rows []row) {
	for _, r := range rows {
		if r.node != 0 {
			continue
		}
		index := int(r.entity.Index())
		if index >= len(l.home) {
			l.home = append(l.home, make([]*block, index+1-len(l.home))...)
		}
		l.home[index] = b
	}
}

func (l *rowList) remove(position, count int) {
	l.len -= count
	number, offset := l.locate(position)
	emptied := false
	for ; count > 0; number, offset = number+1, 0 {
		b := l.blocks[number]
		end := min(offset+count, len(b.rows))
		l.settle(nil, b.rows[offset:end])
		b.rows = slices.Delete(b.rows, offset, end)
		count -= end - offset
		emptied = emptied || len(b.rows) == 0
	}
	if emptied {
		l.blocks = slices.DeleteFunc(l.blocks, func(b *block) bool { return len(b.rows) == 0 })
	}
}

func (l *rowList) clear() {
	clear(l.home)
	l.blocks, l.len = nil, 0
}
