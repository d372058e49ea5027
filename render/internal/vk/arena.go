package vk

// #include "loader.h"
import "C"

import "unsafe"

// arena is C memory for the arguments of Vulkan calls. They hold pointers to
// each other, which Go memory may not when C sees it, and they cost the garbage
// collector nothing.
type arena struct {
	chunks [][]byte
	chunk  int
	used   int
}

const arenaChunk = 64 << 10

// reset frees everything for reuse. An exported method resets on entry and
// keeps nothing across a call of another one.
func (a *arena) reset() *arena {
	a.chunk, a.used = 0, 0
	return a
}

func (a *arena) take(size int) unsafe.Pointer {
	size = max(size+7, 8) &^ 7
	for a.chunk < len(a.chunks) && a.used+size > len(a.chunks[a.chunk]) {
		a.chunk, a.used = a.chunk+1, 0
	}
	if a.chunk == len(a.chunks) {
		length := max(size, arenaChunk)
		a.chunks = append(a.chunks, unsafe.Slice((*byte)(C.malloc(C.size_t(length))), length))
	}
	bytes := a.chunks[a.chunk][a.used : a.used+size]
	a.used += size
	// Go's write barrier reads the old contents of pointer fields.
	clear(bytes)
	return unsafe.Pointer(&bytes[0])
}

func (a *arena) free() {
	for _, chunk := range a.chunks {
		C.free(unsafe.Pointer(&chunk[0]))
	}
	*a = arena{}
}

// array returns n zero values in the arena.
func array[T any](a *arena, n int) []T {
	var zero T
	return unsafe.Slice((*T)(a.take(n*int(unsafe.Sizeof(zero)))), n)
}

// put copies values into the arena and points at the first.
func put[T any](a *arena, values ...T) *T {
	copied := array[T](a, len(values))
	copy(copied, values)
	return unsafe.SliceData(copied)
}

func (a *arena) text(s string) *C.char {
	bytes := array[byte](a, len(s)+1)
	copy(bytes, s)
	return (*C.char)(unsafe.Pointer(&bytes[0]))
}

func (a *arena) texts(list []string) **C.char {
	pointers := array[*C.char](a, len(list))
	for i, s := range list {
		pointers[i] = a.text(s)
	}
	return unsafe.SliceData(pointers)
}

// enumerate makes Vulkan's two calls, for a count and then for the list.
func enumerate[T any](call func(count *C.uint32_t, list *T)) []T {
	var count C.uint32_t
	call(&count, nil)
	if count == 0 {
		return nil
	}
	list := make([]T, count)
	call(&count, &list[0])
	return list[:count]
}

// Bytes is the memory of a slice of plain data.
func Bytes[T any](values []T) []byte {
	var zero T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(zero)))
}

// BytesOf is the memory of one plain value.
func BytesOf[T any](value *T) []byte { return Bytes(unsafe.Slice(value, 1)) }

func boolean(b bool) C.VkBool32 {
	if b {
		return C.VK_TRUE
	}
	return C.VK_FALSE
}
