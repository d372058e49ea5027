package imported

import (
	"context"
	"fmt"
	"slices"
	"unsafe"
)

// The memory that reading a file may take is baseMemory plus memoryPerByte times its size, up to maxMemory.
const (
	baseMemory    = 256 << 20
	memoryPerByte = 64
	maxMemory     = 4 << 30
)

// failure carries an error from deep within a reader to [Read].
type failure struct{ err error }

// Fail ends the import that [Read] started, with an error.
func Fail(format string, args ...any) { panic(failure{fmt.Errorf(format, args...)}) }

// Read calls a reader with the budget for a file of the given size, and returns the error that it fails with.
func Read(ctx context.Context, fileSize int, read func(*Budget) *Scene) (scene *Scene, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case failure:
			err = cause.err
		default:
			panic(cause)
		}
	}()
	limit := min(baseMemory+memoryPerByte*int64(fileSize), maxMemory)
	return read(&Budget{ctx: ctx, limit: limit}), nil
}

// Budget counts what an import allocates. Nothing is ever given back, so it bounds time as well as memory.
type Budget struct {
	ctx                   context.Context
	limit, spent, checked int64
}

// Spend accounts for count things of size bytes. It fails the import if that is too much, or if it was cancelled.
func (b *Budget) Spend(count, size int) {
	if count < 0 || size > 0 && int64(count) > (b.limit-b.spent)/int64(size) {
		Fail("reading it would pass the limit of %d MiB of memory for a file of its size; it is corrupt or its counts are absurd", b.limit>>20)
	}
	if b.spent += int64(count) * int64(size); b.spent-b.checked > 1<<20 {
		if b.checked = b.spent; b.ctx.Err() != nil {
			panic(failure{b.ctx.Err()})
		}
	}
}

// Make is make within a budget.
func Make[T any](b *Budget, count int) []T {
	var item T
	b.Spend(count, int(unsafe.Sizeof(item)))
	return make([]T, count)
}

// Append is append within a budget.
func Append[T any](b *Budget, list []T, items ...T) []T {
	if len(list)+len(items) > cap(list) {
		more := max(len(list)/2, len(items), 4)
		b.Spend(more, int(unsafe.Sizeof(items[0])))
		list = slices.Grow(list, more)
	}
	return append(list, items...)
}

// Pad lengthens a list to at least length.
func Pad[T any](b *Budget, list []T, length int, filler T) []T {
	for len(list) < length {
		list = Append(b, list, filler)
	}
	return list
}
