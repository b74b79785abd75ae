package dev.opcompat.codegen.stubs;

import dev.opcompat.codegen.Workspace;

/** Writes backend files whose own lines start at line 3. */
abstract class BackendWorkspace extends Workspace {
    static final String HEADER = "PrivateUse1NativeFunctions.h";
    static final String REGISTRATION = "RegisterPrivateUse1.cpp";

    Stubs backend(String yaml) {
        return Stubs.of(write("backend.yaml", "backend: PrivateUse1\ncpp_namespace: acme\n" + yaml));
    }
}
