/* Preloaded into a bot, to stand for a disk that is slow to sync and forgets what was not synced.
 *
 * DISK_SYNC_MS  is added to each sync.
 * DISK_FILES    is the start of the paths to follow.
 * DISK_SYNCED   is a folder that gets what a power cut would leave of each of those files.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define REAL(name) ((typeof(&name))dlsym(RTLD_NEXT, #name))

/* The bytes written since a file's last sync: all of them, until this process has synced it. */
static struct unsynced { ino_t inode; off_t from, to; } files[64];
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

static struct unsynced *unsynced(ino_t inode) {
    struct unsynced *it = &files[inode % 64];
    if (it->inode != inode) *it = (struct unsynced){inode, 0, LONG_MAX};
    return it;
}

static int synced_path(const char *path, char *result) {
    const char *followed = getenv("DISK_FILES"), *folder = getenv("DISK_SYNCED");
    if (!followed || !folder || strncmp(path, followed, strlen(followed))) return 0;
    return snprintf(result, PATH_MAX, "%s%s", folder, strrchr(path, '/')) < PATH_MAX;
}

static void keep(int file) {
    char link[32], path[PATH_MAX] = "", kept[PATH_MAX], buffer[65536];
    struct stat status;
    sprintf(link, "/proc/self/fd/%d", file);
    if (readlink(link, path, PATH_MAX - 1) < 0 || !synced_path(path, kept)) return;
    if (fstat(file, &status) || !S_ISREG(status.st_mode)) return;
    pthread_mutex_lock(&mutex);
    struct unsynced *it = unsynced(status.st_ino);
    if (access(kept, F_OK)) it->from = 0, it->to = LONG_MAX;
    int copy = open(kept, O_WRONLY | O_CREAT, 0600);
    ssize_t size;
    for (off_t at = it->from; at < it->to; at += size) {
        if ((size = pread(file, buffer, sizeof buffer, at)) <= 0) break;
        if (REAL(pwrite64)(copy, buffer, size, at) != size) abort();
    }
    if (ftruncate(copy, status.st_size)) abort();
    close(copy);
    it->from = LONG_MAX, it->to = 0;
    pthread_mutex_unlock(&mutex);
}

static int synced(int file, int result) {
    const char *delay = getenv("DISK_SYNC_MS");
    if (delay) usleep(1000 * atoi(delay));
    if (!result) keep(file);
    return result;
}

int fsync(int file) { return synced(file, REAL(fsync)(file)); }

int fdatasync(int file) { return synced(file, REAL(fdatasync)(file)); }

ssize_t pwrite64(int file, const void *data, size_t size, off64_t at) {
    struct stat status;
    if (getenv("DISK_SYNCED") && !fstat(file, &status)) {
        pthread_mutex_lock(&mutex);
        struct unsynced *it = unsynced(status.st_ino);
        if (at < it->from) it->from = at;
        if (at + (off_t)size > it->to) it->to = at + size;
        pthread_mutex_unlock(&mutex);
    }
    return REAL(pwrite64)(file, data, size, at);
}

ssize_t pwrite(int file, const void *data, size_t size, off_t at) {
    return pwrite64(file, data, size, at);
}

int unlink(const char *path) {
    char kept[PATH_MAX];
    if (synced_path(path, kept)) REAL(unlink)(kept);
    return REAL(unlink)(path);
}
