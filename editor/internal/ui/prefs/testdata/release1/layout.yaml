version: 1
width: 998
height: 675
maximized: false
panels:
    Animation: true
    Assets: true
    Conflicts: false
    Console: true
    Hierarchy: true
    History: true
    Inspector: true
    Systems: true
    Viewport: true
docking: |+
    [Window][###Inspector]
    Pos=686,72
    Size=312,576
    Collapsed=0
    DockId=0x00000002,0

    [Window][###Hierarchy]
    Pos=0,72
    Size=217,576
    Collapsed=0
    DockId=0x00000007,0

    [Window][###Viewport]
    Pos=221,72
    Size=461,366
    Collapsed=0
    DockId=0x00000005

    [Window][###Assets]
    Pos=221,442
    Size=461,206
    Collapsed=0
    DockId=0x00000006,0

    [Window][###Animation]
    Pos=221,442
    Size=461,206
    Collapsed=0
    DockId=0x00000006,1

    [Window][###Systems]
    Pos=221,442
    Size=461,206
    Collapsed=0
    DockId=0x00000006,2

    [Window][###Conflicts]
    Collapsed=0
    DockId=0x00000006

    [Window][###Console]
    Pos=221,442
    Size=461,206
    Collapsed=0
    DockId=0x00000006,3

    [Window][###History]
    Pos=686,72
    Size=312,576
    Collapsed=0
    DockId=0x00000002,1

    [Window][WindowOverViewport_11111111]
    Pos=0,72
    Size=998,576
    Collapsed=0

    [Window][Debug##Default]
    Pos=60,66
    Size=400,400
    Collapsed=0

    [Docking][Data]
    DockSpace       ID=0x0000D10A Window=0x1BBC0F80 Pos=0,72 Size=998,576 Split=X
      DockNode      ID=0x00000001 Parent=0x0000D10A SizeRef=781,645 Split=X
        DockNode    ID=0x00000003 Parent=0x00000001 SizeRef=217,645 Split=Y
          DockNode  ID=0x00000007 Parent=0x00000003 SizeRef=217,384 Selected=0x42E466D2
          DockNode  ID=0x00000008 Parent=0x00000003 SizeRef=217,256
        DockNode    ID=0x00000004 Parent=0x00000001 SizeRef=560,645 Split=Y
          DockNode  ID=0x00000005 Parent=0x00000004 SizeRef=560,435 CentralNode=1 NoTabBar=1 Selected=0xD2A02D0C
          DockNode  ID=0x00000006 Parent=0x00000004 SizeRef=560,206 Selected=0x2C82BEB3
      DockNode      ID=0x00000002 Parent=0x0000D10A SizeRef=312,645 Selected=0xCE855E27

scale: 1.1
