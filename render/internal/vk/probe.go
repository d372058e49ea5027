package vk

/*
#include "loader.h"

#ifdef _WIN32
static void guardProbe(const char *message) {}
static void unguardProbe(void) {}
#else
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

static struct sigaction beforeProbe;
static pthread_t probingThread;
static const char *probeMessage;

// Going on is not safe, as the driver may hold the display's lock. A fault on another thread is Go's own business.
static void onProbeFault(int signal, siginfo_t *info, void *context) {
	if (!pthread_equal(pthread_self(), probingThread)) {
		beforeProbe.sa_sigaction(signal, info, context);
		return;
	}
	if (write(STDERR_FILENO, probeMessage, strlen(probeMessage)) < 0) {}
	_exit(1);
}

static void guardProbe(const char *message) {
	struct sigaction guard = {.sa_sigaction = onProbeFault, .sa_flags = SA_SIGINFO | SA_ONSTACK};
	sigfillset(&guard.sa_mask);
	probingThread = pthread_self();
	probeMessage = message;
	sigaction(SIGSEGV, &guard, &beforeProbe);
}

static void unguardProbe(void) { sigaction(SIGSEGV, &beforeProbe, NULL); }
#endif

static int canPresent(VkPhysicalDevice device, uint32_t family, VkSurfaceKHR surface, const char *message) {
	VkBool32 supported = VK_FALSE;
	guardProbe(message);
	VkResult result = vkGetPhysicalDeviceSurfaceSupportKHR(device, family, surface, &supported);
	unguardProbe();
	return result == VK_SUCCESS && supported;
}
*/
import "C"

import (
	"errors"
	"fmt"
	"sync"
)

// probing guards the signal handler, of which a process has one.
var probing sync.Mutex

// findPresentingQueue picks the first of an adapter's queue families that can show images in the window.
// This is where a driver first talks to the display, so it is asked only of a device that is about to be used,
// and a driver that crashes here ends the program with advice.
func (in *instance) findPresentingQueue(adapter *Adapter, window *Window) error {
	if window.LacksGLX && adapter.needsGLX {
		return errors.New("its driver needs the GLX extension, which this X server lacks")
	}
	var a arena
	defer a.free()
	message := a.text(fmt.Sprintf("diorama: the driver of %s (%s) crashed when asked whether it can show images on this display. "+
		"Update it, or choose another device with --gpu: `diorama doctor` lists them, and --gpu software needs no GPU\n", adapter.Name, adapter.Driver))
	probing.Lock()
	defer probing.Unlock()
	for _, family := range adapter.families {
		if C.canPresent(adapter.handle, C.uint32_t(family.index), in.surface, message) != 0 {
			adapter.queueFamily = family
			return nil
		}
	}
	return errors.New("it cannot show images on this display")
}
