package ecs

// Access says whether a query or group reads or writes a store.
type Access[T any] struct {
	store *Store[T]
	write bool
}

// Read accesses a store without changing it.
func Read[T any](s *Store[T]) Access[T] { return Access[T]{store: s} }

// Write accesses a store to change it: the values handed out are recorded as
// changed.
func Write[T any](s *Store[T]) Access[T] { return Access[T]{store: s, write: true} }

func (a Access[T]) column(row, n int) []T {
	if a.write {
		a.store.markAllChanged(a.store.entities[row : row+n])
	}
	return a.store.values[row : row+n : row+n]
}
