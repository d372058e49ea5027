package assimp

import "golang.org/x/sys/unix"

// ownProgram names the running program even after its file has been replaced by a new build.
func ownProgram() (string, error) { return "/proc/self/exe", nil }

// limitResources fails only where a stricter limit is already in force.
func limitResources(memory uint64) {
	_ = unix.Setrlimit(unix.RLIMIT_DATA, &unix.Rlimit{Cur: memory, Max: memory})
	_ = unix.Setrlimit(unix.RLIMIT_CORE, &unix.Rlimit{})
}
