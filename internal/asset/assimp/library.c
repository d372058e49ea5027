#include "library.h"

#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>
// The program's folder and the system's are searched, but not the working folder, which may be a download.
#define load(name) LoadLibraryExA(name, NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS)
#define symbol(library, name) (void *)GetProcAddress(library, name)
#else
#include <dlfcn.h>
#define load(name) dlopen(name, RTLD_NOW | RTLD_LOCAL)
#define symbol(library, name) dlsym(library, name)
#endif

// The first fields are those of Assimp's aiFile.
typedef struct reader {
	size_t (*read)(struct reader *, char *, size_t, size_t);
	size_t (*write)(struct reader *, const char *, size_t, size_t);
	size_t (*tell)(struct reader *);
	size_t (*size)(struct reader *);
	int (*seek)(struct reader *, size_t, int);
	void (*flush)(struct reader *);
	const struct memory_file *source;
	size_t at;
} reader;

// The first fields are those of Assimp's aiFileIO.
typedef struct memory_file {
	reader *(*open)(struct memory_file *, const char *, const char *);
	void (*close)(struct memory_file *, reader *);
	const char *name, *data;
	size_t size;
} memory_file;

static int version;
static void *(*create_settings)(void);
static void (*set_integer)(void *, const char *, int);
static const struct aiScene *(*import)(const char *, unsigned, memory_file *, const void *);
static const char *(*error_string)(void);

int open_library(const char *name) {
	void *library = load(name);
	if (!library) return 0;
	unsigned (*major)(void) = symbol(library, "aiGetVersionMajor");
	unsigned (*minor)(void) = symbol(library, "aiGetVersionMinor");
	unsigned (*patch)(void) = symbol(library, "aiGetVersionPatch");
	create_settings = symbol(library, "aiCreatePropertyStore");
	set_integer = symbol(library, "aiSetImportPropertyInteger");
	import = symbol(library, "aiImportFileExWithProperties");
	error_string = symbol(library, "aiGetErrorString");
	if (!major || !minor || !create_settings || !set_integer || !import || !error_string) return 0;
	return version = 10000 * major() + 100 * minor() + (patch ? patch() : 0);
}

static size_t reader_read(reader *r, char *out, size_t size, size_t count) {
	size_t available = size ? (r->source->size - r->at) / size : 0;
	if (count > available) count = available;
	memcpy(out, r->source->data + r->at, size * count);
	r->at += size * count;
	return count;
}

static size_t reader_write(reader *r, const char *in, size_t size, size_t count) { return 0; }
static size_t reader_tell(reader *r) { return r->at; }
static size_t reader_size(reader *r) { return r->source->size; }
static void reader_flush(reader *r) {}

static int reader_seek(reader *r, size_t offset, int origin) {
	enum { from_here = 1, from_end = 2 };
	size_t to = offset + (origin == from_here ? r->at : origin == from_end ? r->source->size : 0);
	if (to > r->source->size) return -1;
	r->at = to;
	return 0;
}

static reader *open_file(memory_file *source, const char *name, const char *mode) {
	if (strncmp(name, "./", 2) == 0) name += 2;
	reader *r = strcmp(source->name, name) == 0 ? malloc(sizeof *r) : NULL;
	if (r) *r = (reader){reader_read, reader_write, reader_tell, reader_size, reader_seek, reader_flush, source, 0};
	return r;
}

static void close_file(memory_file *source, reader *r) { free(r); }

const struct aiScene *import_from_memory(const char *name, const char *data, size_t size) {
	// The other steps change triangle counts or lose morph targets.
	enum { triangulate = 0x8 };
	memory_file file = {open_file, close_file, name, data, size};
	void *settings = create_settings();
	set_integer(settings, "IMPORT_NO_SKELETON_MESHES", 1);
	return import(name, triangulate, &file, settings);
}

const char *last_error(void) { return error_string(); }

const struct aiQuatKey *quat_key_at(const struct aiQuatKey *keys, unsigned index) {
	size_t size = sizeof *keys + (version >= 50403 ? 8 : 0);
	return (const struct aiQuatKey *)((const char *)keys + index * size);
}
