//! Gives the shared library a name of its own, so that an app does not record where it was built.

fn main() {
    let flags = match std::env::var("CARGO_CFG_TARGET_OS").as_deref() {
        Ok("linux") => "-Wl,-soname,liboutflank_ffi.so",
        // Android 15 has devices with pages of 16 kB.
        Ok("android") => "-Wl,-soname,liboutflank_ffi.so,-z,max-page-size=16384",
        Ok("macos" | "ios") => "-Wl,-install_name,@rpath/liboutflank_ffi.dylib",
        _ => return,
    };
    println!("cargo::rustc-link-arg-cdylib={flags}");
}
