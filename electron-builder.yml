appId: org.dowser.Dowser
productName: Dowser
artifactName: ${name}-${version}-${os}-${arch}.${ext}
directories:
  output: release
  buildResources: resources
icon: resources/icon.png
publish: null

files:
  - dist/**
  - "!dist/{dowser.cjs,precompiled/**}"
  - resources/*.png
  - LICENSE
  - "!**/*.{map,ts,mts,cts,c,cc,cpp,h,gyp,gypi,flow}"
  - "!node_modules/**/{README,CHANGELOG,HISTORY,Readme,readme}*"
  # Builds for other runtimes, and copies in formats that nothing here loads.
  - "!node_modules/bare-{buffer,events,fs,os,path,stream,url}/**"
  - "!node_modules/**/*.{bare,musl.node}"
  - "!node_modules/**/node.abi*.node"
  - "!node_modules/**/prebuilds/{android,ios}-*/**"
  - "!node_modules/@embedpdf/pdfium/dist/index.{cjs,browser.js}"
  - "!node_modules/tesseract.js-core/tesseract-core*"
  - node_modules/tesseract.js-core/tesseract-core-simd-lstm.{js,wasm}
  - "!node_modules/@tesseract.js-data/eng/4.0.0/**"
  - "!node_modules/jschardet/dist/**"
# Reading its own archive, Electron would take a user's .asar files for folders too (see electron/main.entry.ts).
asar: false
# The interface is in English.
electronLanguages: [en-US, en]
# The native modules come prebuilt for Node-API, which Electron has too.
npmRebuild: false

electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  grantFileProtocolExtraPrivileges: false
  # Site sessions are kept in memory and encrypted by the app, so Chromium stores no cookie. With this on, macOS
  # would ask every user for their keychain at the first start.
  enableCookieEncryption: false
  resetAdHocDarwinSignature: true

linux:
  target: [AppImage, deb]
  executableName: dowser
  category: Utility
  maintainer: The Dowser contributors
  synopsis: Search your folders and websites
  desktop:
    entry:
      Keywords: search;find;index;documents;

mac:
  target: [dmg]
  category: public.app-category.productivity
  extraResources:
    - from: scripts/package/dowser
      to: bin/dowser
  extendInfo:
    NSDocumentsFolderUsageDescription: Dowser reads this folder so that you can search it.
    NSDesktopFolderUsageDescription: Dowser reads this folder so that you can search it.
    NSDownloadsFolderUsageDescription: Dowser reads this folder so that you can search it.
    NSRemovableVolumesUsageDescription: Dowser reads the folders that you add, so that you can search them.
    NSNetworkVolumesUsageDescription: Dowser reads the folders that you add, so that you can search them.
    NSLocalNetworkUsageDescription: Dowser crawls the intranet sites that you add.

win:
  target: [nsis]
  extraResources:
    - from: scripts/package/dowser.cmd
      to: bin/dowser.cmd
