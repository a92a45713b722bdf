/* The plugin's entry, and QEMU's callbacks. Its arguments are job=PATH and replies=PATH. */
#include "plugin.h"

#define EXPORT __attribute__((visibility("default")))

enum { CALLBACK_READS_REGISTERS = 1, MEMORY_READ_WRITE = 3 };

struct qemu_plugin_tb;
struct qemu_plugin_insn;

void qemu_plugin_register_vcpu_insn_exec_cb(struct qemu_plugin_insn *insn,
                                            void (*callback)(unsigned, void *), int flags,
                                            void *data);
void qemu_plugin_register_vcpu_mem_cb(struct qemu_plugin_insn *insn,
                                      void (*callback)(unsigned, uint32_t, uint64_t, void *),
                                      int flags, int directions, void *data);
size_t qemu_plugin_tb_n_insns(const struct qemu_plugin_tb *block);
struct qemu_plugin_insn *qemu_plugin_tb_get_insn(const struct qemu_plugin_tb *block, size_t index);
uint64_t qemu_plugin_insn_vaddr(const struct qemu_plugin_insn *insn);
unsigned qemu_plugin_mem_size_shift(uint32_t access);
bool qemu_plugin_mem_is_store(uint32_t access);

EXPORT int qemu_plugin_version = PLUGIN_INTERFACE;

static void on_instruction(unsigned cpu, void *instruction) {
    (void)cpu;
    driver_instruction(instruction);
}

static void on_access(unsigned cpu, uint32_t access, uint64_t address, void *data) {
    (void)cpu;
    (void)data;
    driver_access((uint32_t)address, 1u << qemu_plugin_mem_size_shift(access),
                  qemu_plugin_mem_is_store(access));
}

static void translate(struct qemu_plugin_tb *block) {
    if (qemu_plugin_tb_n_insns(block) != 1) {
        runner_die("QEMU must run with one instruction to a translation block");
    }
    struct qemu_plugin_insn *handle = qemu_plugin_tb_get_insn(block, 0);
    instruction_t *instruction = driver_decode((uint32_t)qemu_plugin_insn_vaddr(handle));
    qemu_plugin_register_vcpu_insn_exec_cb(handle, on_instruction, CALLBACK_READS_REGISTERS,
                                           instruction);
    if (instruction->accesses_memory) {
        qemu_plugin_register_vcpu_mem_cb(handle, on_access, 0, MEMORY_READ_WRITE, NULL);
    }
}

#if PLUGIN_INTERFACE >= 7
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id,
                                           void (*callback)(struct qemu_plugin_tb *, void *),
                                           void *data);

static void on_translation(struct qemu_plugin_tb *block, void *data) {
    (void)data;
    translate(block);
}

static void subscribe(uint64_t id) {
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation, NULL);
}
#else
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id,
                                           void (*callback)(uint64_t, struct qemu_plugin_tb *));

static void on_translation(uint64_t id, struct qemu_plugin_tb *block) {
    (void)id;
    translate(block);
}

static void subscribe(uint64_t id) {
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation);
}
#endif

static const char *argument(int count, char **arguments, const char *prefix) {
    for (int i = 0; i < count; i++) {
        if (strncmp(arguments[i], prefix, strlen(prefix)) == 0) {
            return arguments[i] + strlen(prefix);
        }
    }
    runner_die("the plugin needs the argument %sPATH", prefix);
}

EXPORT int qemu_plugin_install(uint64_t id, const void *info, int count, char **arguments) {
    (void)info;
    driver_start(argument(count, arguments, "job="), argument(count, arguments, "replies="));
    subscribe(id);
    return 0;
}
