# shellcheck shell=bash disable=SC2154  # scripts/lib.sh sets `root` and `tools`.
# What building and linting the bindings share.

generate_bindings() { node "$root/scripts/bindings/generate.js" "$(llvm_tool clang)"; }

# Version 8 is the last that brings the libraries of .NET Standard with it, so it needs no feed.
need_dotnet() {
  from_conda_forge "$tools/dotnet" dotnet-sdk=8
  export DOTNET_ROOT=$tools/dotnet/lib/dotnet DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 \
    DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
  export PATH=$DOTNET_ROOT:$PATH
}

# run_dotnet build|pack PROJECT [OPTION...]
run_dotnet() {
  mkdir -p "$root/build/dotnet/feed"
  quietly dotnet "$@" --source "$root/build/dotnet/feed" --artifacts-path "$root/build/dotnet" \
    --disable-build-servers -p:NuGetAudit=false
}
