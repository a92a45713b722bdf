/* machine.h through QEMU's public interface, as far as the release has one. */
#include "plugin.h"

#if PUBLIC_REGISTERS
typedef struct {
    char *data;
    unsigned length;
} GArray;

/* The start of an element of the list. Later versions add fields, so GLib is asked for its size. */
typedef struct {
    void *handle;
    const char *name;
} register_descriptor;

unsigned g_array_get_element_size(GArray *array);
GArray *qemu_plugin_get_registers(void);
#if PLUGIN_INTERFACE >= 6
bool qemu_plugin_read_register(void *handle, GByteArray *into);
#else
int qemu_plugin_read_register(void *handle, GByteArray *into);
#endif

static const register_descriptor *find_register(const char *name) {
    static GArray *list;
    list = list ? list : qemu_plugin_get_registers();
    for (size_t i = 0; i < list->length; i++) {
        const register_descriptor *item = (void *)(list->data + i * g_array_get_element_size(list));
        if (strcmp(item->name, name) == 0) {
            return item;
        }
    }
    runner_die("QEMU has no register %s", name);
}

uint32_t machine_register(unsigned number) {
    static const register_descriptor *known[CORE_MAX_REGISTERS];
    if (!known[number]) {
        known[number] = find_register(core_registers[number]);
    }
    GByteArray *buffer = plugin_buffer(0);
    qemu_plugin_read_register(known[number]->handle, buffer);
    return plugin_register_value(buffer, number);
}
#endif

#if PUBLIC_READS
bool qemu_plugin_read_memory_vaddr(uint64_t address, GByteArray *into, size_t length);

bool machine_read(uint32_t address, void *bytes, size_t length) {
    GByteArray *buffer = plugin_buffer(0);
    if (!qemu_plugin_read_memory_vaddr(address, buffer, length)) {
        return false;
    }
    memcpy(bytes, buffer->data, length);
    return true;
}
#endif

#if PUBLIC_WRITES
bool qemu_plugin_write_memory_vaddr(uint64_t address, GByteArray *from);

bool machine_write(uint32_t address, const void *bytes, size_t length) {
    GByteArray *buffer = plugin_buffer(length);
    memcpy(buffer->data, bytes, length);
    return qemu_plugin_write_memory_vaddr(address, buffer);
}
#endif
