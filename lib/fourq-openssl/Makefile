# Builds the OpenSSL provider as $(OUT)/fourq.so. It needs GCC or clang, and libcrypto's headers.
OUT ?= ../../build/openssl
CFLAGS ?= -O2 -g

sources := $(wildcard src/*.c)
library := $(shell cd ../fourq/src && find . -name '*.[cS]' ! -path './protected/*' | sort)
objects := $(sources:src/%=$(OUT)/provider/%.o) $(library:./%=$(OUT)/fourq/%.o)
compile = $(CC) -I../fourq/include $(CPPFLAGS) $(CFLAGS) -Wall -Wextra -fPIC -fvisibility=hidden \
    -ffunction-sections -fdata-sections -MMD -MP -c $< -o $@

# Lazy binding would save registers, and the secrets in them, on the stack.
$(OUT)/fourq.so: $(objects) exports.map
	$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,--version-script=exports.map,--gc-sections \
	    -Wl,-z,now,-z,relro,-z,noexecstack $(objects) -lcrypto -o $@

$(OUT)/provider/%.o: src/% Makefile
	@mkdir -p $(@D)
	$(compile)

$(OUT)/fourq/%.o: ../fourq/src/% Makefile
	@mkdir -p $(@D)
	$(compile)

MAKEFLAGS += --no-builtin-rules
-include $(objects:.o=.d)
