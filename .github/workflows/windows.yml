# Builds the installer, tries it on real Windows, and attaches it to a tag.
name: Windows

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  installer:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - name: Allow the toolchain's sandbox
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - uses: actions/cache@v5
        with:
          path: ~/.cache/torch-setup-build
          key: toolchain-${{ hashFiles('installer/toolchain/**') }}
      - name: Provide the code-signing certificate
        if: github.ref_type == 'tag'
        env:
          CERTIFICATE: ${{ secrets.SIGNING_CERTIFICATE_BASE64 }}
        run: |
          if [ -z "$CERTIFICATE" ]; then
            echo "::warning::There is no signing certificate, so this release is unsigned."
          else
            base64 --decode <<<"$CERTIFICATE" >"$RUNNER_TEMP/certificate.p12"
            echo "SIGNING_CERTIFICATE=$RUNNER_TEMP/certificate.p12" >>"$GITHUB_ENV"
          fi
      - name: Build, and sign if there is a certificate
        env:
          SIGNING_PASSWORD: ${{ github.ref_type == 'tag' && secrets.SIGNING_PASSWORD || '' }}
          SIGNING_TIMESTAMP_URL: ${{ vars.SIGNING_TIMESTAMP_URL }}
        run: installer/build
      - name: Add the one Linux file, and the kit that its licence asks for
        run: |
          cp build/linux/torch-setup-*-linux-x64* build/windows
          cd build/windows && sha256sum torch-setup-* >>SHA256SUMS.txt
      - uses: actions/upload-artifact@v6
        with:
          name: release
          if-no-files-found: error
          path: |
            build/windows/TorchSetup-*
            build/windows/torch-setup-*
            build/windows/SHA256SUMS.txt

  msvc:
    runs-on: windows-2022
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: jurplel/install-qt-action@v4
        with:
          version: 6.8.2
          arch: win64_msvc2022_64
      - run: vcpkg install curl libarchive yaml-cpp tomlplusplus nlohmann-json tl-expected gtest --triplet x64-windows
      - run: cmake -S . -B build/msvc --toolchain "$env:VCPKG_INSTALLATION_ROOT/scripts/buildsystems/vcpkg.cmake"
      - run: cmake --build build/msvc --config Release --parallel
      - run: ctest --test-dir build/msvc --build-config Release --output-on-failure

  install-pytorch:
    needs: installer
    runs-on: windows-2022
    timeout-minutes: 60
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: release
      - name: Install Torch Setup silently
        id: setup
        run: exit (Start-Process (Get-Item TorchSetup-*-x64.exe) -ArgumentList /S -Wait -PassThru).ExitCode
      - name: Try what Wine cannot prove
        run: '& "$env:LOCALAPPDATA\Programs\TorchSetup\torch-setup.exe" selftest --report selftest.md'
      - uses: actions/upload-artifact@v6
        if: always()
        with:
          name: selftest
          path: selftest.md
      # Each of these runs even if an earlier one has failed, so that one run teaches all that it can.
      - name: Install and verify the CPU build
        id: cpu
        if: ${{ !cancelled() && steps.setup.outcome == 'success' }}
        run: '& "$env:LOCALAPPDATA\Programs\TorchSetup\torch-setup.exe" install --prefix C:\pytorch --variant cpu --yes'
      - name: Compute with it
        if: ${{ !cancelled() && steps.cpu.outcome == 'success' }}
        run: C:\pytorch\python.exe -c "import torch; assert (torch.ones(2, 3) @ torch.ones(3, 2)).sum() == 12"
      - name: Make a bundle for an RTX card, which reads the real CUDA wheels and needs no GPU
        if: ${{ !cancelled() && steps.setup.outcome == 'success' }}
        run: '& "$env:LOCALAPPDATA\Programs\TorchSetup\torch-setup.exe" bundle --card "RTX 4060" --out "$env:RUNNER_TEMP\bundle" --yes'
      - name: List the releases that the catalog lacks
        if: ${{ !cancelled() && steps.setup.outcome == 'success' }}
        run: '& "$env:LOCALAPPDATA\Programs\TorchSetup\torch-setup.exe" releases'
      - uses: actions/upload-artifact@v6
        if: always()
        with:
          name: bundle-manifest
          path: ${{ runner.temp }}/bundle/bundle.json

  release:
    if: github.ref_type == 'tag'
    needs: [msvc, install-pytorch]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: release
      - env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes TorchSetup-* torch-setup-* SHA256SUMS.txt
